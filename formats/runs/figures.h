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

/* A cell's readings, without one that its kind rules out. One without a mark has none. */
numeral_t figure_readings(const char *cell, figure_kind_t kind);

/* The decimal mark that a cell gives away. */
decimal_mark_t figure_evidence(const char *cell, figure_kind_t kind);

#endif
