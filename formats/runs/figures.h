/*
 * Works out the decimal mark of a table's figures. Most figures can be read in only one way, and so
 * reveal it. An ambiguous one, such as 1,543, takes its mark from the others.
 */
#ifndef WALSIM_FORMATS_RUNS_FIGURES_H
#define WALSIM_FORMATS_RUNS_FIGURES_H

#include "scenario/numeral.h"

typedef enum {
    FIGURE_ANY,
    FIGURE_WHOLE, /* 1,024 cannot be a fraction */
    FIGURE_SHARE, /* 1,000 cannot be a thousand */
} figure_kind_t;

/*
 * Returns the ways in which a cell can be read, except any that its kind rules out. A cell without
 * a point or a comma has none.
 */
numeral_t figure_readings(const char *cell, figure_kind_t kind);

/* Returns the decimal mark that a cell must be using, or MARK_UNKNOWN. */
decimal_mark_t figure_evidence(const char *cell, figure_kind_t kind);

#endif
