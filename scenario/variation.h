/* Reading --vary NAME=A,B,C. */
#ifndef WALSIM_SCENARIO_VARIATION_H
#define WALSIM_SCENARIO_VARIATION_H

#include "cli/command.h"

enum {
    MOST_COMBINATIONS = 100000
};

/* Reads the argument of `option`. The caller frees the variation's values, even on failure. */
bool variation_read(const char *option, const char *text, variation_t *variation,
                    failure_t *failure);

/* Appends a variation to the call, which must have room for it. */
bool vary_add(call_t *call, const char *text, failure_t *failure);

/* Refuses more combinations than could ever be simulated. */
bool vary_check_size(const call_t *call, failure_t *failure);

#endif
