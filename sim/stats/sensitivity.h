/* Sensitivity analysis: finds the uncertain settings that a gain depends on most. */
#ifndef WALSIM_SIM_STATS_SENSITIVITY_H
#define WALSIM_SIM_STATS_SENSITIVITY_H

#include "sim/stats/ensemble.h"

enum {
    MOST_INFLUENCES = 16
};

typedef struct {
    range_t range;
    double value;
    double effect; /* the gain at the high end, less that at the low end: 0.1 is ten points */
} influence_t;

typedef struct {
    basis_t basis;
    influence_t influences[MOST_INFLUENCES]; /* the largest effect first */
    int count;
    /* The share of the gain's variance that is due to the discrepancy, or NAN without samples. */
    double model_share;
} sensitivity_t;

/* Lists the settings whose effect stands out from the noise. More samples reveal more of them. */
sensitivity_t sensitivity_of(const ensemble_t *ensemble, const scenario_t *base,
                             const scenario_t *patch);

/*
 * Adds a setting to the list. It replaces its own earlier entry or, if the list is full, the one
 * with the least effect.
 */
void sensitivity_put(sensitivity_t *sensitivity, influence_t influence);

#endif
