/* A round runs, in parallel, all the replications that are wanted and not yet done. */
#ifndef WALSIM_SIM_STUDY_ROUND_H
#define WALSIM_SIM_STUDY_ROUND_H

#include "sim/study/estimate.h"

/* How many replications the next round would run. */
size_t round_size(estimate_t *const *estimates, size_t count);

/* `finished` counts replications over all rounds, for the progress report. */
bool round_run(estimate_t *const *estimates, size_t count, const study_options_t *options,
               size_t *finished, failure_t *failure);

#endif
