/* A round of a study: all the replications that are wanted so far, side by side. */
#ifndef WALSIM_SIM_STUDY_ROUND_H
#define WALSIM_SIM_STUDY_ROUND_H

#include "sim/study/estimate.h"

/* The replications that are wanted and not yet done. */
size_t round_size(estimate_t *const *estimates, size_t count);

/* `finished` counts replications over all rounds, for the progress report. */
bool round_run(estimate_t *const *estimates, size_t count, const study_options_t *options,
               size_t *finished, failure_t *failure);

#endif
