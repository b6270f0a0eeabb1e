/* A scenario's result, with the interval of its TPS. */
#ifndef WALSIM_SIM_STATS_INTERVAL_H
#define WALSIM_SIM_STATS_INTERVAL_H

#include "sim/stats/ensemble.h"

/* With a fit the interval holds all that is unknown, and else the noise and the ranges. */
result_t posterior_result(const ensemble_t *ensemble, const scenario_t *scenario);

/* The same for a patch, whose TPS is then the base's with the gain. */
result_t posterior_patched(const ensemble_t *ensemble, const scenario_t *base,
                           const scenario_t *patch);

#endif
