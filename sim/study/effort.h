/* How long a study will take, known before it starts. */
#ifndef WALSIM_SIM_STUDY_EFFORT_H
#define WALSIM_SIM_STUDY_EFFORT_H

#include "scenario/scenario.h"
#include "sim/study/options.h"

/*
 * Warns if the work will take long on this host. It times the start of a few of the scenarios,
 * unless the work is too small for that. Each scenario stands for so many `studies`.
 */
bool study_warn_if_long(const scenario_t *scenarios, size_t count, double studies,
                        const study_options_t *options, failure_t *failure);

#endif
