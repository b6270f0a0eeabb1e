/* Simulates the trials of a search, each only as well as its chance of winning deserves. */
#ifndef WALSIM_SIM_STUDY_CONTEST_H
#define WALSIM_SIM_STUDY_CONTEST_H

#include "sim/study/options.h"
#include "sim/study/recommend.h"

/*
 * Fills in each recommendation's candidates with their results, and its stock result. It chooses
 * nothing. `searches` has one for each scenario, or is NULL for that of the options.
 */
bool contests_run(const scenario_t *scenarios, const search_t *searches, size_t count,
                  const study_options_t *options, recommendation_t *recommendations,
                  failure_t *failure);

#endif
