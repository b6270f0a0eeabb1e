/* Charts with a row for each item: one figure with its interval, or the shares of the waits. */
#ifndef WALSIM_RENDER_PAGE_BARS_H
#define WALSIM_RENDER_PAGE_BARS_H

#include <stdio.h>

#include "api/cell.h"
#include "sim/study/result.h"

typedef struct {
    spelling_t label;
    spelling_t remark; /* may be empty */
    cell_t value;
    double low; /* the interval; NAN, or equal to `high`, if there is none */
    double high;
    bool faint; /* it is within the noise */
} bar_t;

void bars_draw(FILE *stream, const bar_t *bars, size_t count);

typedef struct {
    spelling_t label;
    const result_t *result;
} labelled_result_t;

/* Lists at most `most` waits: those that are largest in any row. Returns how many. */
int largest_waits(const labelled_result_t *rows, size_t count, wait_event_t *events, int most);

/* What pg_stat_activity would show, stacked, with a legend. */
void waits_draw(FILE *stream, const labelled_result_t *rows, size_t count);

#endif
