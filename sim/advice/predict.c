/* Predicts TPS, and checks a bottleneck or a headroom by simulating a changed scenario. */
#include "sim/advice/predict.h"

#include <math.h>

#include "sim/stats/evidence.h"

static scenario_t with_twice_the_locks(scenario_t scenario)
{
    scenario_set(&scenario, SETTING_LOCKS,
                 fmin(2 * scenario.value[SETTING_LOCKS], setting(SETTING_LOCKS)->max));
    return scenario;
}

/* Returns the scenario with its clients' pauses between statements removed. */
static scenario_t with_prompt_clients(scenario_t scenario)
{
    scenario_set(&scenario, SETTING_ROUND_TRIP_TIME,
                 fmin(scenario.value[SETTING_ROUND_TRIP_TIME], PROMPT_CLIENT));
    return scenario;
}

bool keeps_up_with_demand(const study_options_t *options, const result_t *result)
{
    return result->bottleneck == CAUSE_RATE ||
           (options->is_observed && result->bottleneck == CAUSE_CLIENTS && !(result->headroom < 1));
}

void headroom_ask(ensemble_t *ensemble, const scenario_t *scenario)
{
    const subject_t *subject = ensemble_find(ensemble, scenario);
    const scenario_t prompt = with_prompt_clients(*scenario);

    if (subject != NULL && !scenario_has_rate(scenario) &&
        keeps_up_with_demand(&ensemble->options, &subject->result))
        ensemble_ask_centres(ensemble, scenario, &prompt);
}

result_t with_headroom(const ensemble_t *ensemble, const scenario_t *scenario, result_t result)
{
    const scenario_t prompt = with_prompt_clients(*scenario);

    if (!ensemble->options.is_observed || scenario_has_rate(scenario))
        return result;
    if (result.bottleneck != CAUSE_CLIENTS)
        result.headroom = 1;
    else if (ensemble_find(ensemble, &prompt) != NULL)
        result.headroom = fmax(1, 1 + centre_gain(ensemble, scenario, &prompt));
    return result;
}

void limit_ask(ensemble_t *ensemble, const scenario_t *scenario)
{
    const subject_t *subject = ensemble_find(ensemble, scenario);

    if (subject != NULL && subject->result.bottleneck == CAUSE_INSERTION_LOCKS) {
        const scenario_t more = with_twice_the_locks(*scenario);
        ensemble_ask_centres(ensemble, scenario, &more);
    }
    headroom_ask(ensemble, scenario);
}

result_t limit_confirmed(const ensemble_t *ensemble, const scenario_t *scenario, result_t result)
{
    const scenario_t more = with_twice_the_locks(*scenario);

    if (result.bottleneck == CAUSE_INSERTION_LOCKS && ensemble_find(ensemble, &more) != NULL &&
        centre_gain(ensemble, scenario, &more) <= COST_OF_CHANGE)
        result.bottleneck = result.behind_locks;
    return result_with_conflict(&ensemble->fit->conflict,
                                with_headroom(ensemble, scenario, result));
}

bool predict(const scenario_t *scenarios, size_t count, const study_options_t *options,
             result_t *results, failure_t *failure)
{
    ensemble_t ensemble = ensemble_open(options, failure);

    do
        for (size_t i = 0; i < count; i++) {
            ensemble_ask_tps(&ensemble, &scenarios[i]);
            limit_ask(&ensemble, &scenarios[i]);
        }
    while (ensemble_advance(&ensemble));

    const bool succeeded = !ensemble.failed;
    for (size_t i = 0; succeeded && i < count; i++) {
        results[i] =
            limit_confirmed(&ensemble, &scenarios[i], posterior_result(&ensemble, &scenarios[i]));
        basis_warn(ensemble.fit, &scenarios[i], options->notes);
    }
    if (succeeded)
        results_warn(scenarios, results, count, options->notes);
    ensemble_close(&ensemble);
    return succeeded;
}
