/*
 * With a fit, tps_low and tps_high also cover what it left open about the costs, and the model's
 * own error. A scenario far outside what was fitted leaves a warning. Without one, these do
 * nothing.
 */
#ifndef WALSIM_SIM_STUDY_ENSEMBLE_H
#define WALSIM_SIM_STUDY_ENSEMBLE_H

#include "sim/study/recommend.h"

enum {
    ENSEMBLE_DRAWS = 8 /* further replications of each scenario, with other costs */
};

bool ensemble_widen(const scenario_t *scenarios, size_t count, const study_options_t *options,
                    result_t *results, failure_t *failure);

/* Also gives each candidate its chance of being near the best. */
bool ensemble_judge(const scenario_t *scenario, const study_options_t *options,
                    recommendation_t *recommendation, failure_t *failure);

#endif
