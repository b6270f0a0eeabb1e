/* What a perf report says of the functions that walsim has. */
#ifndef WALSIM_SCENARIO_MEASURED_PROFILE_H
#define WALSIM_SCENARIO_MEASURED_PROFILE_H

#include <stdbool.h>

#include "model/function.h"

/* A report is often pasted only as far as its first lines. Starts out as {0}, which is none. */
typedef struct {
    double share[FUNCTION_COUNT]; /* of the samples of the server, its clients and their kernel */
    double unlisted;              /* the share that none of its lines has */
    double smallest;              /* its smallest line, than which no missing one is larger */
    double nameless;              /* the part of the queries' share that has only addresses */
} measured_profile_t;

static inline bool measured_profile_exists(const measured_profile_t *profile)
{
    for (function_t function = 0; function < FUNCTION_COUNT; function++)
        if (profile->share[function] > 0)
            return true;
    return false;
}

#endif
