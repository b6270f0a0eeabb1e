/* The uncertainty section of a fit. */
#include "sim/study/draws.h"
#include "tests/fuzz/parsers.h"

/* Whether each draw keeps the costs within their limits, whatever the correlations. */
static bool draws_are_sound(const uncertainty_t *uncertainty)
{
    scenario_t scenario = {.machine = "", .workload = ""};
    batch_t batch = {0};
    bool sound = true;

    for (size_t i = 0; i < uncertainty->cost_count; i++)
        if (uncertainty->costs[i].id != SETTING_COUNT) {
            scenario.value[uncertainty->costs[i].id] = uncertainty->costs[i].value;
            scenario.origin[uncertainty->costs[i].id] = ORIGIN_FILE;
        }
    draws_add(uncertainty, &scenario, 2, &batch);
    for (size_t i = 0; i < batch.count; i++)
        for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
            double value = batch.scenarios[i].value[id];

            sound &= scenario.origin[id] != ORIGIN_FILE ||
                     (value >= setting(id)->min && value <= setting(id)->max);
        }
    batch_free(&batch);
    return sound;
}

verdict_t judge_fit(const text_t *text)
{
    uncertainty_t uncertainty = {0};
    failure_t failure;

    const verdict_t verdict = uncertainty_parse(&uncertainty, text, SOURCE_NAME, &failure)
                                  ? judge_result(draws_are_sound(&uncertainty))
                                  : judge_failure(&failure);
    uncertainty_free(&uncertainty);
    return verdict;
}
