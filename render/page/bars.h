/* Charts with a row for each item: one figure with its interval, or the shares of the waits. */
#ifndef WALSIM_RENDER_PAGE_BARS_H
#define WALSIM_RENDER_PAGE_BARS_H

#include <stdio.h>

#include "base/table.h"

typedef struct {
    spelling_t label;
    spelling_t remark; /* may be empty */
    cell_t value;
    double low; /* the interval; NAN, or equal to `high`, if there is none */
    double high;
    bool faint;      /* it is within the noise */
    bool stands_out; /* it reaches a goal */
} bar_t;

/* A line across the bars marks `target`, unless that is NAN. */
void bars_draw(FILE *stream, const bar_t *bars, size_t count, double target);

/* These take an answer's table "waits". This one lists those that are largest in any of its rows.
 */
int largest_waits(const walsim_table_t *waits, const char **names, int most);

/* The share of a wait, by its short name, among those that belong to a row. */
double wait_share(const walsim_table_t *waits, size_t of_row, const char *name);

/* What pg_stat_activity would show, stacked, with a label for each row and a legend. */
void waits_draw(FILE *stream, const walsim_table_t *waits, const spelling_t *labels, size_t count);

#endif
