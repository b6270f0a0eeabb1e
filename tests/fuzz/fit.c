/* The uncertainty section of a fit. */
#include "sim/stats/samples.h"
#include "tests/fuzz/parsers.h"

/* Whether each draw keeps the costs within their limits, whatever the correlations. */
static bool draws_are_sound(const uncertainty_t *uncertainty)
{
    scenario_t scenario = {.machine = "", .workload = ""};
    bool sound = true;

    for (size_t i = 0; i < uncertainty->cost_count; i++)
        if (uncertainty->costs[i].id != SETTING_COUNT) {
            scenario.value[uncertainty->costs[i].id] = uncertainty->costs[i].value;
            scenario.origin[uncertainty->costs[i].id] = ORIGIN_FILE;
        }
    for (int k = 0; k < 2; k++) {
        const scenario_t sample = sample_scenario(uncertainty, &scenario, false, k);

        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            sound &= scenario.origin[id] != ORIGIN_FILE ||
                     (sample.value[id] >= setting(id)->min && sample.value[id] <= setting(id)->max);
    }
    return sound;
}

verdict_t judge_fit(const text_t *text)
{
    uncertainty_t uncertainty = {0};
    layer_t settings = {0};
    failure_t failure;

    const verdict_t verdict =
        uncertainty_parse(&uncertainty, text, SOURCE_NAME, &settings, &failure)
            ? judge_result(draws_are_sound(&uncertainty))
            : judge_failure(&failure);
    uncertainty_free(&uncertainty);
    layer_free(&settings);
    return verdict;
}
