/* Chooses a policy for many cases by minimax regret. See across.h. */
#include "sim/advice/across.h"

#include <math.h>
#include <stdlib.h>

#include "scenario/expression.h"
#include "scenario/setting_list.h"

enum {
    CASES_AT_ONCE = 16
};

static bool list_policies(const scenario_t *cases, size_t count, const rules_t *rules,
                          const search_t *search, across_t *across, failure_t *failure)
{
    const value_list_t counts = search_plan(search, cases).search.locks;

    for (int i = 0; i < counts.count; i++)
        across->policies[across->count++].locks = (int)counts.values[i];
    for (int i = 0; i < rules->count; i++)
        across->policies[across->count++].rule = rules->texts[i];
    across->sensitivities = calloc(count, sizeof *across->sensitivities);
    for (policy_t *policy = across->policies; policy < across->policies + across->count; policy++) {
        policy->cases = calloc(count, sizeof *policy->cases);
        if (policy->cases == NULL || across->sensitivities == NULL)
            return fail_no_memory(failure);
        for (size_t c = 0; c < count; c++) {
            double locks = policy->locks;

            if (policy->rule != NULL &&
                !rule_apply(policy->rule, SETTING_LOCKS, cases[c].value, &locks, failure))
                return fail_at(failure, "--rule");
            policy->cases[c].locks = (int)locks;
        }
    }
    return true;
}

static void keep_case(across_t *across, size_t c, const recommendation_t *recommendation)
{
    across->sensitivities[c] = recommendation->sensitivity;
    across->conflict = recommendation->conflict;
    for (policy_t *policy = across->policies; policy < across->policies + across->count; policy++) {
        const candidate_t *taken = recommendation->candidates;

        while (taken->locks != policy->cases[c].locks)
            taken++;
        policy->cases[c] = (case_outcome_t){taken->locks, taken->loss, taken->gain};
        policy->crashes |= taken->crashes;
    }
}

static bool answer_cases(const scenario_t *cases, size_t first, size_t count,
                         const study_options_t *options, across_t *across, failure_t *failure)
{
    ensemble_t ensemble = ensemble_open(options, failure);
    search_t searches[CASES_AT_ONCE] = {0};
    scenario_t stock[CASES_AT_ONCE];
    recommendation_t recommendation;
    bool ok = true;

    for (size_t c = 0; c < count; c++) {
        stock[c] = with_stock_locks(cases[first + c]);
        for (int i = 0; i < across->count; i++)
            if (!search_add(&searches[c], SETTING_LOCKS, across->policies[i].cases[first + c].locks,
                            failure))
                return false;
    }
    do
        for (size_t c = 0; c < count; c++)
            recommendation_ask(&ensemble, &stock[c], &searches[c], false);
    while (ensemble_advance(&ensemble));

    for (size_t c = 0; ok && c < count; c++) {
        ok = recommendation_make(&ensemble, &stock[c], &searches[c], false, &recommendation);
        if (ok) {
            recommendation_warn(&ensemble, &recommendation);
            keep_case(across, first + c, &recommendation);
        }
    }
    ensemble_close(&ensemble);
    return ok;
}

static alternative_t summarize_policy(policy_t *policy, size_t count)
{
    const case_outcome_t *cases = policy->cases;

    for (size_t c = 0; c < count; c++) {
        policy->mean_loss += cases[c].loss.value / (double)count;
        policy->distance += fabs(log2((double)cases[c].locks / STOCK_LOCKS)) / (double)count;
        if (isnan(cases[c].loss.value) ||
            cases[c].loss.value > cases[policy->worst_case].loss.value)
            policy->worst_case = c;
        if (cases[c].gain.value < cases[policy->least_case].gain.value)
            policy->least_case = c;
    }
    return alternative_of(-cases[policy->worst_case].loss.value, policy->distance,
                          !policy->crashes);
}

bool recommend_across(const scenario_t *cases, size_t count, const rules_t *rules,
                      const study_options_t *options, across_t *across, failure_t *failure)
{
    alternative_t alternatives[MOST_POLICIES] = {0};

    if (!list_policies(cases, count, rules, options->search, across, failure))
        return false;
    for (size_t first = 0; first < count; first += CASES_AT_ONCE)
        if (!answer_cases(cases, first, (size_t)fmin((double)(count - first), CASES_AT_ONCE),
                          options, across, failure))
            return false;
    for (int i = 0; i < across->count; i++)
        alternatives[i] = summarize_policy(&across->policies[i], count);
    for (int i = 0; i < across->count && is_conflict(&across->conflict); i++)
        alternatives[i] = ranked_by_distance(alternatives[i]);
    across->chosen = decide(alternatives, across->count);
    return true;
}

void across_free(across_t *across)
{
    for (int i = 0; i < across->count; i++)
        free(across->policies[i].cases);
    free(across->sensitivities);
}

phrase_t case_label(const scenario_t *cases, size_t count, size_t index)
{
    const setting_list_t differing = differing_settings(cases, count);
    const phrase_t label = scenario_label(&cases[index], &differing);

    return *label.text != '\0' ? label : (phrase_t){"the only case"};
}
