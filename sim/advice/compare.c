/* Simulates pairs of a base and a patch, and reports the gain of each patch. */
#include "sim/advice/compare.h"

#include "sim/advice/predict.h"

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
        results_warn(sides, comparisons[i].results, SIDE_COUNT, options->notes);
    }

    const bool succeeded = !ensemble.failed;
    ensemble_close(&ensemble);
    return succeeded;
}
