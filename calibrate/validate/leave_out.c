#include "calibrate/validate/leave_out.h"

#include <stdlib.h>
#include <string.h>

#include "calibrate/priors/pooling.h"

static bool is_left_out(const data_sets_t *sets, const data_set_t *set, const char *name)
{
    for (size_t i = 0; i < sets->count && *name != '\0'; i++)
        if (strcmp(sets->sets[i].name, name) == 0 && data_sets_share_source(&sets->sets[i], set))
            return true;
    return false;
}

bool pool_without(const data_sets_t *sets, const response_t *responses, const char *name,
                  pooled_costs_t *pooled, failure_t *failure)
{
    const response_t **kept = calloc(sets->count + 1, sizeof(const response_t *));
    size_t count = 0;

    if (kept == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < sets->count; i++)
        if (!is_left_out(sets, &sets->sets[i], name))
            kept[count++] = &responses[i];

    bool ok = pooling_estimate(kept, count, pooled, failure);
    free(kept);
    return ok;
}
