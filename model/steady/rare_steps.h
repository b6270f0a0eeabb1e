/*
 * Handles blocks of a workload that are too rare to occur in a simulation, but too heavy to omit.
 */
#ifndef WALSIM_MODEL_STEADY_RARE_STEPS_H
#define WALSIM_MODEL_STEADY_RARE_STEPS_H

#include "model/server.h"

/* Makes each such block lighter and more frequent, and sets the workload's `heaviest_block`. */
void rare_steps_spread(server_config_t *config, double picos_per_cycle, picos_t flush_time);

#endif
