/* Which changes are worth simulating. */
#ifndef WALSIM_SIM_EXPLAIN_WHAT_IFS_H
#define WALSIM_SIM_EXPLAIN_WHAT_IFS_H

#include "sim/explain/explain.h"

/* Lists the what-ifs, without results, from the explanation's own result. `locks` may be 0. */
void what_ifs_propose(const scenario_t *scenario, int locks, explanation_t *explanation);

#endif
