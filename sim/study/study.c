/* Runs rounds of replications until no estimate wants more. */
#include "sim/study/study.h"

#include <stdlib.h>

#include "sim/study/round.h"

static bool run_until_precise(estimate_t *const *estimates, size_t count,
                              const study_options_t *options, failure_t *failure)
{
    size_t finished = 0;

    while (round_size(estimates, count) > 0) {
        if (!round_run(estimates, count, options, &finished, failure))
            return false;
        for (size_t i = 0; i < count; i++)
            estimate_plan(estimates[i], options, 1);
    }
    return true;
}

bool study_run(const scenario_t *scenarios, size_t count, const study_options_t *options,
               result_t *results, failure_t *failure)
{
    estimate_t *estimates = calloc(count + 1, sizeof *estimates);
    estimate_t **list = calloc(count + 1, sizeof(estimate_t *));
    const bool allocated = estimates != NULL && list != NULL;

    for (size_t i = 0; allocated && i < count; i++) {
        estimates[i] = estimate_start(&scenarios[i], options);
        list[i] = &estimates[i];
    }
    const bool succeeded = allocated && run_until_precise(list, count, options, failure);
    for (size_t i = 0; succeeded && i < count; i++)
        results[i] = estimate_result(&estimates[i]);
    free(estimates);
    free(list);
    return allocated ? succeeded : fail_no_memory(failure);
}
