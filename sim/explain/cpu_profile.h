/* Where the CPU time of the whole machine goes, by function, as perf report would show it. */
#ifndef WALSIM_SIM_EXPLAIN_CPU_PROFILE_H
#define WALSIM_SIM_EXPLAIN_CPU_PROFILE_H

#include "sim/study/tally.h"

/* Fills in each function's share of the busy CPU time. The simulation must have had a monitor. */
void cpu_profile_of(const tally_t *tally, const scenario_t *scenario,
                    double shares[FUNCTION_COUNT]);

#endif
