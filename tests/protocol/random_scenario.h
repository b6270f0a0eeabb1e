/* Seeded scenarios that are hard on the protocol: small rings, few locks and little private work.
 */
#ifndef WALSIM_TESTS_PROTOCOL_RANDOM_SCENARIO_H
#define WALSIM_TESTS_PROTOCOL_RANDOM_SCENARIO_H

#include <stdint.h>

#include "scenario/catalog.h"

typedef struct {
    scenario_t scenario;
    char options[2048]; /* the same scenario as a command line */
} random_scenario_t;

/* Every shipped workload comes up, and every word of every choice in the table of settings. */
bool random_scenario(catalog_t *catalog, unsigned long seed, random_scenario_t *drawn,
                     failure_t *failure);

#endif
