/* Builds a simulated machine, and starts a server on it. */
#include "sim/study/simulation.h"

#include "sim/hardware/random.h"
#include "sim/study/configure.h"

bool blueprint_make(const scenario_t *scenario, blueprint_t *blueprint, failure_t *failure)
{
    blueprint->hardware = scenario_hardware(scenario);
    return scenario_server_config(scenario, &blueprint->config, failure);
}

bool simulation_open(simulation_t *simulation, const scenario_t *scenario, seed_t seed,
                     observer_t observer, failure_t *failure)
{
    blueprint_t blueprint;

    return blueprint_make(scenario, &blueprint, failure) &&
           simulation_build(simulation, &blueprint, seed, observer, failure);
}

bool simulation_build(simulation_t *simulation, const blueprint_t *blueprint, seed_t seed,
                      observer_t observer, failure_t *failure)
{
    const server_config_t *config = &blueprint->config;
    const double phase = random_uniform(&(random_t){seed});

    *simulation = (simulation_t){
        .machine =
            simulated_create(&blueprint->hardware, server_task_count(config), seed_derive(seed, 1)),
        .cpus = config->cpus,
    };
    if (simulation->machine != NULL)
        simulation->server = server_start(simulation->machine, config, phase, observer);
    if (simulation->server == NULL) {
        simulation_close(simulation);
        return fail_no_memory(failure);
    }
    return true;
}

void simulation_close(simulation_t *simulation)
{
    server_free(simulation->server);
    simulated_free(simulation->machine);
    *simulation = (simulation_t){0};
}

bool simulation_finish(simulation_t *simulation, failure_t *failure)
{
    const bool sound = simulated_is_sound(simulation->machine, failure);
    simulation_close(simulation);
    return sound;
}
