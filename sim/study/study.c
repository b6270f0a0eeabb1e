#include "sim/study/study.h"

#include <stdlib.h>

#include "sim/study/ensemble.h"
#include "sim/study/round.h"

bool study_run(const scenario_t *scenarios, size_t count, const study_options_t *options,
               result_t *results, failure_t *failure)
{
    estimate_t *estimates = calloc(count + 1, sizeof *estimates);
    size_t finished = 0;

    if (estimates == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < count; i++)
        estimates[i] = estimate_start(&scenarios[i], options);

    bool succeeded = rounds_until_precise(estimates, count, options, &finished, failure);
    for (size_t i = 0; succeeded && i < count; i++)
        results[i] = estimate_result(&estimates[i]);
    free(estimates);
    succeeded = succeeded && ensemble_widen(scenarios, count, options, results, failure);
    if (succeeded)
        results_note_doubts(scenarios, results, count, options->notes);
    return succeeded;
}
