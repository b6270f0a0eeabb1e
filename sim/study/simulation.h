/*
 * One simulation: a server on a simulated machine. It is sequential, and follows from its scenario
 * and its seed alone. Advance it with simulated_run_until.
 */
#ifndef WALSIM_SIM_STUDY_SIMULATION_H
#define WALSIM_SIM_STUDY_SIMULATION_H

#include "model/server.h"
#include "scenario/scenario.h"
#include "sim/hardware/simulated.h"

/*
 * Everything that a simulation needs from its scenario. It is sent to other processes, so it must
 * hold no pointers.
 */
typedef struct {
    server_config_t config;
    hardware_t hardware;
} blueprint_t;

bool blueprint_make(const scenario_t *scenario, blueprint_t *blueprint, failure_t *failure);

typedef struct {
    machine_t *machine;
    server_t *server;
    int cpus;
} simulation_t;

/* The observer may be {0}. After a failure there is nothing to close. */
bool simulation_open(simulation_t *simulation, const scenario_t *scenario, seed_t seed,
                     observer_t observer, failure_t *failure);

/* The same, from a blueprint. */
bool simulation_build(simulation_t *simulation, const blueprint_t *blueprint, seed_t seed,
                      observer_t observer, failure_t *failure);

void simulation_close(simulation_t *simulation);

/* Closes it, and fails if an assertion had halted it. */
bool simulation_finish(simulation_t *simulation, failure_t *failure);

#endif
