/* Translates a scenario's settings into the configurations of the model and of the machine. */
#ifndef WALSIM_SIM_STUDY_CONFIGURE_H
#define WALSIM_SIM_STUDY_CONFIGURE_H

#include "model/config.h"
#include "scenario/scenario.h"
#include "sim/hardware/hardware.h"

bool scenario_server_config(const scenario_t *scenario, server_config_t *config,
                            failure_t *failure);

hardware_t scenario_hardware(const scenario_t *scenario);

#endif
