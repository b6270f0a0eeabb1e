/* Picking from a runs file the measurements that belong in a report. */
#ifndef WALSIM_CALIBRATE_MEASURED_CURVE_H
#define WALSIM_CALIBRATE_MEASURED_CURVE_H

#include "cli/command.h"
#include "render/page/line_chart.h"

/* Starts out as {0}. The caller frees the points. */
typedef struct {
    const char *source;
    chart_point_t *points; /* TPS against locks */
    size_t count;
} measurements_t;

/*
 * Of the file's rows that agree with the call's options, takes the largest set that differs only in
 * locks, and makes its settings the scenario's. If no row agrees, the scenario is the call's own.
 */
bool measurements_read(const call_t *call, const char *path, measurements_t *measured,
                       scenario_t *scenario, failure_t *failure);

#endif
