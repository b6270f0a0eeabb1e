/*
 * Predictions that carry a fit's uncertainty.
 *
 * Call uncertainty_parse for each scenario file, then these in place of study_run and recommend.
 * Without a fit they are the same as those. With one, tps_low and tps_high also cover what the fit
 * left open about the costs, and the model's own error; and a scenario far outside what was fitted
 * leaves a warning in `notes`.
 */
#ifndef WALSIM_SIM_STUDY_ENSEMBLE_H
#define WALSIM_SIM_STUDY_ENSEMBLE_H

#include "base/notes.h"
#include "scenario/uncertainty.h"
#include "sim/study/recommend.h"

enum {
    FORECAST_DRAWS = 8 /* further replications of each scenario, with other costs */
};

/* For each candidate, the chance from 0 to 1 that it is within 2% of the best. NAN without a fit.
 */
typedef struct {
    double near_best[SEARCH_MOST_VALUES];
} chances_t;

bool forecast_run(const uncertainty_t *uncertainty, const scenario_t *scenarios, size_t count,
                  const study_options_t *options, result_t *results, notes_t *notes,
                  failure_t *failure);

/* Fills in one recommendation and one set of chances for each scenario. */
bool forecast_recommend(const uncertainty_t *uncertainty, const scenario_t *scenarios, size_t count,
                        const study_options_t *options, recommendation_t *recommendations,
                        chances_t *chances, notes_t *notes, failure_t *failure);

#endif
