/* Blocks of a workload that are too rare for a simulation to meet, and too heavy to leave out. */
#ifndef WALSIM_SIM_STUDY_RARE_STEPS_H
#define WALSIM_SIM_STUDY_RARE_STEPS_H

#include "model/costs.h"
#include "model/workload.h"

/* Makes each such block lighter and more frequent, and sets the workload's `heaviest_block`. */
void rare_steps_spread(workload_t *workload, const model_costs_t *costs);

#endif
