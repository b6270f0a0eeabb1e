/* A report: all that is known about one scenario, as one page. */
#ifndef WALSIM_RENDER_PAGE_REPORT_H
#define WALSIM_RENDER_PAGE_REPORT_H

#include "calibrate/measured/curve.h"
#include "render/page/heat_map.h"
#include "sim/explain/explain.h"
#include "sim/trace/recording.h"

enum {
    MOST_HEAT_ROWS = 5
};

typedef struct {
    const char *title; /* NULL for one made from the scenario */
    scenario_t scenario;
    measurements_t measured;
    recommendation_t recommendation;
    heat_row_t heat[MOST_HEAT_ROWS];
    int heat_rows;
    explanation_t explanation;
    recording_t recording;
} report_t;

bool report_write(const call_t *call, const report_t *report, const char *path, failure_t *failure);

/* The last sections: the settings and the costs with their origins, and the command. */
bool report_write_assumptions(FILE *stream, const call_t *call, const scenario_t *scenario,
                              failure_t *failure);

#endif
