/* Estimates how long a study will take, before it starts. */
#ifndef WALSIM_SIM_STUDY_EFFORT_H
#define WALSIM_SIM_STUDY_EFFORT_H

#include "scenario/scenario.h"
#include "sim/study/options.h"

/*
 * Warns if the work will take long on this host. Unless the work is small, it finds out by timing
 * the start of a few scenarios. `studies` is how many studies each scenario will need.
 */
bool study_warn_if_long(const scenario_t *scenarios, size_t count, double studies,
                        const study_options_t *options, failure_t *failure);

#endif
