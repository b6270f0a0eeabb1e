/* What limits throughput, which is often not what most backends are waiting for. */
#ifndef WALSIM_SIM_STUDY_BOTTLENECK_H
#define WALSIM_SIM_STUDY_BOTTLENECK_H

#include "sim/study/tally.h"

/* Looks at every backend now, and adds one sample to the tally. */
void bottleneck_sample(const simulation_t *simulation, tally_t *tally);

cause_t bottleneck_find(const tally_t *tally, const scenario_t *scenario);

/* The share of backends that the bottleneck holds up. */
double bottleneck_share(const tally_t *tally, const scenario_t *scenario);

#endif
