#include "sim/study/compare.h"

#include <stdlib.h>

#include "sim/study/study.h"

bool compare(const scenario_t *scenarios, size_t count, const study_options_t *options,
             comparison_t *comparisons, failure_t *failure)
{
    const size_t sides = SIDE_COUNT * count;
    const study_options_t plain = study_plainly(*options);
    result_t *results = calloc(sides + 1, sizeof *results);
    outlook_t *outlooks = calloc(sides + 1, sizeof *outlooks);
    const bool allocated = results != NULL && outlooks != NULL;
    const bool ran = allocated && study_run(scenarios, sides, &plain, results, failure) &&
                     ensemble_look(scenarios, sides, options, results, outlooks, failure);

    for (size_t i = 0; ran && i < sides; i += SIDE_COUNT)
        comparisons[i / SIDE_COUNT] =
            (comparison_t){{results[i + SIDE_BASE], results[i + SIDE_PATCH]},
                           effect_between(&outlooks[i + SIDE_BASE], &outlooks[i + SIDE_PATCH])};
    if (ran)
        results_note_doubts(scenarios, results, sides, options->notes);
    free(results);
    free(outlooks);
    return allocated ? ran : fail_no_memory(failure);
}

gain_t comparison_gain(const comparison_t *comparison)
{
    const result_t *results = comparison->results;
    gain_t gain = gain_of(&comparison->effect, SHIPPED_MODEL_ERROR);

    gain.value = results[SIDE_PATCH].metric[METRIC_TPS] / results[SIDE_BASE].metric[METRIC_TPS] - 1;
    return gain;
}
