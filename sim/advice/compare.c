/* Simulates pairs of a base and a patch, and reports the gain of each patch. */
#include "sim/advice/compare.h"

#include <stdlib.h>

#include "sim/advice/predict.h"

/* All sides are taken together, so that a warning can name the case as well as the side. */
static bool warn_of_results(const scenario_t *bases, const scenario_t *patches,
                            const comparison_t *comparisons, size_t count, notes_t *notes,
                            failure_t *failure)
{
    scenario_t *scenarios = calloc(SIDE_COUNT * count + 1, sizeof *scenarios);
    result_t *results = calloc(SIDE_COUNT * count + 1, sizeof *results);
    const bool allocated = scenarios != NULL && results != NULL;

    for (size_t i = 0; allocated && i < SIDE_COUNT * count; i++) {
        scenarios[i] = (i % SIDE_COUNT == SIDE_BASE ? bases : patches)[i / SIDE_COUNT];
        results[i] = comparisons[i / SIDE_COUNT].results[i % SIDE_COUNT];
    }
    if (allocated)
        results_warn(scenarios, results, SIDE_COUNT * count, notes);
    free(results);
    free(scenarios);
    return allocated || fail_no_memory(failure);
}

bool compare(const scenario_t *bases, const scenario_t *patches, size_t count,
             const study_options_t *options, comparison_t *comparisons, failure_t *failure)
{
    ensemble_t ensemble = ensemble_open(options, failure);

    do
        for (size_t i = 0; i < count; i++) {
            ensemble_ask_gain(&ensemble, &bases[i], &patches[i]);
            limit_ask(&ensemble, &bases[i]);
            limit_ask(&ensemble, &patches[i]);
        }
    while (ensemble_advance(&ensemble));

    for (size_t i = 0; !ensemble.failed && i < count; i++) {
        const scenario_t sides[SIDE_COUNT] = {bases[i], patches[i]};

        comparisons[i] = (comparison_t){
            .results = {limit_confirmed(&ensemble, &bases[i],
                                        posterior_result(&ensemble, &bases[i])),
                        limit_confirmed(&ensemble, &patches[i],
                                        posterior_patched(&ensemble, &bases[i], &patches[i]))},
            .gain = gain_of(&ensemble, &bases[i], &patches[i]),
            .sensitivity = sensitivity_of(&ensemble, &bases[i], &patches[i])};
        comparisons[i].helps = gain_is_worthwhile(comparisons[i].gain) &&
                               scenario_can_run(&patches[i]) &&
                               !is_conflict(&ensemble.fit->conflict);
        comparisons[i].deciding_range =
            deciding_range_find(&ensemble, &bases[i], &patches[i], &comparisons[i].sensitivity);
        for (int side = 0; side < SIDE_COUNT; side++)
            basis_warn(ensemble.fit, &sides[side], options->notes);
    }

    const bool succeeded = !ensemble.failed && warn_of_results(bases, patches, comparisons, count,
                                                               options->notes, failure);
    ensemble_close(&ensemble);
    return succeeded;
}
