/*
 * A study simulates scenarios until it knows their throughput well enough.
 *
 * Replications run side by side under OpenMP, in rounds. What a round holds depends only on the
 * results of earlier rounds, so the number of threads or processes never changes a result.
 */
#ifndef WALSIM_SIM_STUDY_STUDY_H
#define WALSIM_SIM_STUDY_STUDY_H

#include "scenario/scenario.h"
#include "sim/study/options.h"
#include "sim/study/result.h"

/* Fills in one result for each scenario. Its interval covers only the simulation's noise. */
bool study_run(const scenario_t *scenarios, size_t count, const study_options_t *options,
               result_t *results, failure_t *failure);

#endif
