/* Finds what limits throughput, which is often not what most backends are waiting for. */
#ifndef WALSIM_SIM_STUDY_BOTTLENECK_H
#define WALSIM_SIM_STUDY_BOTTLENECK_H

#include "sim/study/tally.h"

/* Looks at every backend now, and adds one sample to the tally. */
void bottleneck_sample(const simulation_t *simulation, tally_t *tally);

cause_t bottleneck_find(const tally_t *tally, const scenario_t *scenario);

/* The bottleneck to report if more insertion locks turn out not to help. */
cause_t bottleneck_behind_locks(const tally_t *tally, const scenario_t *scenario);

/* The share of the backends that a cause holds up. */
double bottleneck_share(const tally_t *tally, const scenario_t *scenario, cause_t cause);

/* The backends that work or wait within a scope, as a share of those that could be running. */
double bottleneck_time_share(const tally_t *tally, const scenario_t *scenario, scope_t scope);

#endif
