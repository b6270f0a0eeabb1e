/* Which of the uncertain settings a gain hangs on. */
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
    double model_share; /* of the gain's variance: the discrepancy's; NAN if there is no doubt */
} sensitivity_t;

/* Names the settings that stand out in the samples, so more samples name more. */
sensitivity_t sensitivity_of(const ensemble_t *ensemble, const scenario_t *base,
                             const scenario_t *patch);

/* Lists a setting, in place of its earlier entry or, in a full list, of the least. */
void sensitivity_put(sensitivity_t *sensitivity, influence_t influence);

#endif
