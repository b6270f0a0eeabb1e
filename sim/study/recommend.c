#include "sim/study/recommend.h"

#include <math.h>
#include <stdlib.h>

#include "sim/study/contest.h"
#include "sim/study/study.h"

#define AS_MUCH 0.8 /* of the count's gain: a setting that gives this much comes first */
#define MORE 16     /* times the ring, or the WAL between checkpoints */

enum {
    MOST_SUBJECTS = SEARCH_MOST_VALUES + 1,
    MOST_REMEDIES = 3
};

scenario_t candidate_scenario(const scenario_t *scenario, const candidate_t *candidate)
{
    scenario_t result = *scenario;

    result.value[SETTING_LOCKS] = candidate->locks;
    result.value[SETTING_ATTEMPTS] = candidate->attempts;
    result.value[SETTING_WAL_BUFFERS] = candidate->wal_buffers;
    return result;
}

static bool judge(const scenario_t *scenario, const study_options_t *options,
                  recommendation_t *recommendation, failure_t *failure)
{
    const size_t count = (size_t)recommendation->count;
    scenario_t scenarios[MOST_SUBJECTS];
    result_t results[MOST_SUBJECTS];
    outlook_t outlooks[MOST_SUBJECTS];

    for (size_t i = 0; i <= count; i++) {
        const candidate_t *candidate =
            i < count ? &recommendation->candidates[i] : &recommendation->stock;

        scenarios[i] = candidate_scenario(scenario, candidate);
        results[i] = candidate->result;
    }
    if (!ensemble_look(scenarios, count + 1, options, results, outlooks, failure))
        return false;
    for (size_t i = 0; i <= count; i++) {
        candidate_t *candidate =
            i < count ? &recommendation->candidates[i] : &recommendation->stock;

        candidate->result = results[i];
        candidate->outlook = outlooks[i];
    }
    results_note_doubts(scenarios, results, count, options->notes);
    recommendation_choose(recommendation, SHIPPED_MODEL_ERROR);
    return true;
}

bool recommend_count(const scenario_t *scenarios, size_t count, const study_options_t *options,
                     recommendation_t *recommendations, failure_t *failure)
{
    bool succeeded = contests_run(scenarios, NULL, count, options, recommendations, failure);

    for (size_t i = 0; succeeded && i < count; i++)
        succeeded = judge(&scenarios[i], options, &recommendations[i], failure);
    return succeeded;
}

/* The settings that can relieve the insertion locks. Returns how many apply. */
static size_t list_remedies(const scenario_t *stock, const result_t *result, aside_t *remedies)
{
    const double *value = stock->value;
    size_t count = 0;

    if (!scenario_flag(stock, SETTING_HUGE_PAGES))
        remedies[count++] = (aside_t){.id = SETTING_HUGE_PAGES, .value = 1};
    if (result->metric[METRIC_WAL_BUFFERS_FULL_PER_TXN] > 0 &&
        value[SETTING_WAL_BUFFERS] < GIGABYTE)
        remedies[count++] =
            (aside_t){.id = SETTING_WAL_BUFFERS,
                      .value = fmin(GIGABYTE, fmax(MORE * value[SETTING_WAL_BUFFERS],
                                                   setting(SETTING_WAL_BUFFERS)->initial))};
    if (scenario_checkpoints_by_size(stock, result->metric[METRIC_WAL_MB_PER_S] * MEGABYTE))
        remedies[count++] = (aside_t){
            .id = SETTING_MAX_WAL_SIZE,
            .value = fmin(MORE * value[SETTING_MAX_WAL_SIZE], setting(SETTING_MAX_WAL_SIZE)->max)};
    return count;
}

/* Looks for a setting that would spare the rebuild. */
static bool try_settings(const scenario_t *scenario, const study_options_t *options,
                         recommendation_t *recommendation, failure_t *failure)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const candidate_t *stock = &recommendation->stock;
    const study_options_t plain = study_plainly(*options);
    study_options_t quiet = *options;
    aside_t remedies[MOST_REMEDIES];
    scenario_t scenarios[MOST_REMEDIES];
    result_t results[MOST_REMEDIES];
    outlook_t outlook;
    size_t best = 0;

    scenarios[0] = candidate_scenario(scenario, stock);
    const size_t count = list_remedies(scenarios, &stock->result, remedies);
    if (count == 0 || chosen->locks == STOCK_LOCKS || !(chosen->gain.value > 0))
        return true;
    for (size_t i = 0; i < count; i++) {
        scenarios[i] = candidate_scenario(scenario, stock);
        scenarios[i].value[remedies[i].id] = remedies[i].value;
    }
    if (!study_run(scenarios, count, &plain, results, failure))
        return false;
    for (size_t i = 1; i < count; i++)
        best = results[i].metric[METRIC_TPS] > results[best].metric[METRIC_TPS] ? i : best;
    if (results[best].metric[METRIC_TPS] / stock->result.metric[METRIC_TPS] - 1 <
        AS_MUCH * chosen->gain.value)
        return true;

    quiet.notes = NULL;
    if (!ensemble_look(&scenarios[best], 1, &quiet, &results[best], &outlook, failure))
        return false;
    const effect_t effect = effect_between(&stock->outlook, &outlook);
    recommendation->setting = remedies[best];
    recommendation->setting.gain = gain_of(&effect, SHIPPED_MODEL_ERROR);
    recommendation->setting.exists = true;
    return true;
}

/* A fit brings its benchmark's run_time along, and a server that keeps running may want otherwise.
 */
static bool try_long_run(scenario_t scenario, study_options_t options,
                         recommendation_t *recommendation, failure_t *failure)
{
    if (!study_has_fit(&options) || scenario.origin[SETTING_RUN_TIME] > ORIGIN_FILE ||
        scenario.value[SETTING_RUN_TIME] >= LONG_RUN_TIME)
        return true;
    recommendation_t *later = malloc(sizeof *later);
    if (later == NULL)
        return fail_no_memory(failure);

    scenario.value[SETTING_RUN_TIME] = LONG_RUN_TIME;
    options.notes = NULL;
    const bool succeeded = recommend_count(&scenario, 1, &options, later, failure);
    if (succeeded) {
        const candidate_t *chosen = &later->candidates[later->chosen];
        recommendation->long_run = (aside_t){true, SETTING_LOCKS, chosen->locks, chosen->gain};
    }
    free(later);
    return succeeded;
}

bool recommend(const scenario_t *scenarios, size_t count, const study_options_t *options,
               recommendation_t *recommendations, failure_t *failure)
{
    if (!recommend_count(scenarios, count, options, recommendations, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!try_settings(&scenarios[i], options, &recommendations[i], failure) ||
            !try_long_run(scenarios[i], *options, &recommendations[i], failure))
            return false;
        recommendation_advise(&recommendations[i], &scenarios[i]);
    }
    return true;
}
