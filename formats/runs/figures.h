/*
 * The decimal mark of a table's figures. Most show it by themselves. Those that do not, such as
 * 1,543, take it from the others.
 */
#ifndef WALSIM_FORMATS_RUNS_FIGURES_H
#define WALSIM_FORMATS_RUNS_FIGURES_H

#include "scenario/numeral.h"

typedef enum {
    FIGURE_ANY,
    FIGURE_WHOLE, /* 1,024 cannot be a fraction */
    FIGURE_SHARE, /* 1,000 cannot be a thousand */
} figure_kind_t;

enum {
    FIGURE_SIZE = 96
};

/* The decimal mark that a cell gives away. */
decimal_mark_t figure_evidence(const char *cell, figure_kind_t kind);

bool figure_is_ambiguous(const char *cell, figure_kind_t kind);

/*
 * Rewrites the figure that starts a cell with a decimal point and no separators, and keeps what
 * follows it. Returns `buffer`, or `cell` if that holds no figure with this decimal mark.
 */
const char *figure_plain(const char *cell, decimal_mark_t mark, char buffer[FIGURE_SIZE]);

#endif
