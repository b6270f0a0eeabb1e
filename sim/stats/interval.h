/* A scenario's result, with the interval of its TPS. */
#ifndef WALSIM_SIM_STATS_INTERVAL_H
#define WALSIM_SIM_STATS_INTERVAL_H

#include "sim/stats/ensemble.h"

/*
 * With a fit, the interval covers every source of uncertainty. Without one it covers only the
 * simulation's noise and the given ranges, because nothing says how fast the real server is.
 */
result_t posterior_result(const ensemble_t *ensemble, const scenario_t *scenario);

/* The same for a patch, whose TPS is reported as the base's TPS times the gain. */
result_t posterior_patched(const ensemble_t *ensemble, const scenario_t *base,
                           const scenario_t *patch);

#endif
