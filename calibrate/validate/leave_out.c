/* Selects the data sets of all other testbeds, and pools their costs. See leave_out.h. */
#include "calibrate/validate/leave_out.h"

#include <stdlib.h>
#include <string.h>

#include "calibrate/priors/pooling.h"

bool pool_without(const data_sets_t *sets, const response_t *responses, const char *testbed,
                  pooled_costs_t *pooled, failure_t *failure)
{
    const response_t **kept = calloc(sets->count + 1, sizeof(const response_t *));
    size_t count = 0;

    if (kept == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < sets->count; i++)
        if (*testbed == '\0' || strcmp(sets->sets[i].testbed.text, testbed) != 0)
            kept[count++] = &responses[i];

    bool ok = pooling_estimate(kept, count, discrepancy_shipped(testbed), pooled, failure);
    free(kept);
    return ok;
}
