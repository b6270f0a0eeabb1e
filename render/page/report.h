/* A report as one page. */
#ifndef WALSIM_RENDER_PAGE_REPORT_H
#define WALSIM_RENDER_PAGE_REPORT_H

#include "api/report.h"
#include "render/page/line_chart.h"

/* Starts out as {0}. Whoever fills it in frees the points. */
typedef struct {
    const char *source;
    chart_point_t *points; /* TPS against locks */
    size_t count;
} measurements_t;

typedef struct {
    const report_t *report;
    const walsim_t *walsim; /* for its warnings and its data */
    const char *title;      /* NULL for one made from the scenario */
    const char *command;    /* that makes the page again */
    measurements_t measured;
} report_page_t;

bool report_write(const report_page_t *page, const char *path, failure_t *failure);

/* The settings and the costs, with their origins. */
bool report_write_assumptions(FILE *stream, const scenario_t *scenario, failure_t *failure);

#endif
