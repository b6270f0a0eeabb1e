/* A perf report from a real server, reduced to the functions that walsim models. */
#ifndef WALSIM_SCENARIO_MEASURED_PROFILE_H
#define WALSIM_SCENARIO_MEASURED_PROFILE_H

#include <stdbool.h>

#include "model/function.h"

/*
 * Users often paste only the first lines of a report, so this also records how much is missing. {0}
 * means that there is no report.
 */
typedef struct {
    double share[FUNCTION_COUNT]; /* of the samples of the server, its clients and their kernel */
    double unlisted;              /* the share that no line accounts for */
    double smallest;              /* the smallest line's share, which no missing line can exceed */
    double nameless; /* the part of the queries' share that has addresses but no symbols */
} measured_profile_t;

static inline bool measured_profile_exists(const measured_profile_t *profile)
{
    for (function_t function = 0; function < FUNCTION_COUNT; function++)
        if (profile->share[function] > 0)
            return true;
    return false;
}

#endif
