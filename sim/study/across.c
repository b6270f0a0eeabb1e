#include "sim/study/across.h"

#include <math.h>
#include <stdlib.h>

#include "base/spelling.h"
#include "scenario/expression.h"
#include "scenario/setting_list.h"
#include "sim/study/contest.h"

/* Ranges are worked out only where they are shown: for each policy, these two pairs. */
enum {
    AT_WORST,
    BEST_AT_WORST,
    STOCK_AT_LEAST,
    AT_LEAST,
    SUBJECTS
};

typedef struct {
    const scenario_t *cases;
    size_t count;
    search_t *searches;
    recommendation_t *contests;
} field_t;

static bool locks_in(const policy_t *policy, const scenario_t *scenario, double *locks,
                     failure_t *failure)
{
    *locks = policy->locks;
    return policy->rule == NULL ||
           rule_apply(policy->rule, SETTING_LOCKS, scenario->value, locks, failure) ||
           fail_at(failure, "--rule");
}

/* Each case tries the fixed counts, and what the rules give for it. */
static bool list_policies(const field_t *field, const rules_t *rules, const search_t *search,
                          across_t *across, failure_t *failure)
{
    const value_list_t counts = search_plan(search, field->cases).search.locks;

    *across = (across_t){0};
    for (int i = 0; i < counts.count; i++)
        across->policies[across->count++].locks = (int)counts.values[i];
    for (int i = 0; i < rules->count; i++)
        across->policies[across->count++].rule = rules->texts[i];
    for (size_t c = 0; c < field->count; c++)
        for (int i = 0; i < across->count; i++) {
            double locks = 0;

            if (!locks_in(&across->policies[i], &field->cases[c], &locks, failure) ||
                !search_add(&field->searches[c], SETTING_LOCKS, locks, failure))
                return false;
        }
    return true;
}

static double tps_of(const candidate_t *candidate)
{
    return candidate->result.metric[METRIC_TPS];
}

static const candidate_t *taken_in(const field_t *field, size_t c, const policy_t *policy)
{
    const candidate_t *candidate = field->contests[c].candidates;
    failure_t ignored; /* list_policies has met any */
    double locks = 0;

    locks_in(policy, &field->cases[c], &locks, &ignored);
    while (candidate->locks != (int)locks)
        candidate++;
    return candidate;
}

static const candidate_t *best_in(const field_t *field, size_t c)
{
    const recommendation_t *contest = &field->contests[c];
    const candidate_t *best = contest->candidates;

    for (int i = 1; i < contest->count; i++)
        if (!contest->candidates[i].crashes && tps_of(&contest->candidates[i]) > tps_of(best))
            best = &contest->candidates[i];
    return best;
}

static void score(const field_t *field, policy_t *policy)
{
    for (size_t c = 0; c < field->count; c++) {
        const candidate_t *taken = taken_in(field, c, policy);
        const double loss = fmax(0, 1 - tps_of(taken) / tps_of(best_in(field, c)));
        const double gain = tps_of(taken) / tps_of(&field->contests[c].stock) - 1;

        policy->crashes |= taken->crashes;
        policy->mean_loss += loss / (double)field->count;
        if (c == 0 || loss > policy->worst_loss.value) {
            policy->worst_loss.value = loss;
            policy->worst_case = c;
        }
        if (c == 0 || gain < policy->least_gain.value) {
            policy->least_gain.value = gain;
            policy->least_case = c;
        }
    }
}

static void set_ranges(policy_t *policy, const outlook_t *outlooks)
{
    const effect_t loss = effect_between(&outlooks[BEST_AT_WORST], &outlooks[AT_WORST]);
    const effect_t least = effect_between(&outlooks[STOCK_AT_LEAST], &outlooks[AT_LEAST]);
    const gain_t over_best = gain_of(&loss, SHIPPED_MODEL_ERROR);
    const gain_t over_stock = gain_of(&least, SHIPPED_MODEL_ERROR);

    policy->worst_loss.low = over_best.high > 0 ? 0 : -over_best.high;
    policy->worst_loss.high = -over_best.low;
    policy->least_gain.low = over_stock.low;
    policy->least_gain.high = over_stock.high;
    policy->grounds = grounds_of(&loss, SHIPPED_MODEL_ERROR);
}

static bool find_ranges(const field_t *field, const study_options_t *options, across_t *across,
                        failure_t *failure)
{
    const size_t count = (size_t)across->count * SUBJECTS;
    scenario_t *scenarios = calloc(count + 1, sizeof *scenarios);
    result_t *results = calloc(count + 1, sizeof *results);
    outlook_t *outlooks = calloc(count + 1, sizeof *outlooks);
    const bool allocated = scenarios != NULL && results != NULL && outlooks != NULL;

    for (size_t i = 0; allocated && i < count; i++) {
        const policy_t *policy = &across->policies[i / SUBJECTS];
        const size_t c = i % SUBJECTS <= BEST_AT_WORST ? policy->worst_case : policy->least_case;
        const candidate_t *subjects[SUBJECTS] = {taken_in(field, c, policy), best_in(field, c),
                                                 &field->contests[c].stock,
                                                 taken_in(field, c, policy)};

        scenarios[i] = candidate_scenario(&field->cases[c], subjects[i % SUBJECTS]);
        results[i] = subjects[i % SUBJECTS]->result;
    }
    const bool ran =
        allocated && ensemble_look(scenarios, count, options, results, outlooks, failure);
    for (size_t i = 0; ran && i < count; i += SUBJECTS)
        set_ranges(&across->policies[i / SUBJECTS], outlooks + i);
    if (ran)
        results_note_doubts(scenarios, results, count, options->notes);
    free(scenarios);
    free(results);
    free(outlooks);
    return allocated ? ran : fail_no_memory(failure);
}

/* Such as "32 locks", or the rule. */
static phrase_t policy_label(const policy_t *policy)
{
    phrase_t label = {""};

    if (policy->rule != NULL)
        append_text(label.text, sizeof label.text, "%s locks", policy->rule);
    else
        append_text(label.text, sizeof label.text, "%d lock%s", policy->locks,
                    policy->locks == 1 ? "" : "s");
    return label;
}

phrase_t case_label(const scenario_t *cases, size_t count, size_t index)
{
    const setting_list_t differing = differing_settings(cases, count);
    const phrase_t label = scenario_label(&cases[index], &differing);

    return *label.text != '\0' ? label : (phrase_t){"the only case"};
}

static void choose(const field_t *field, across_t *across)
{
    const policy_t *chosen = across->policies;
    const policy_t *stock = NULL;
    char *advice = across->advice;

    for (const policy_t *policy = across->policies; policy < across->policies + across->count;
         policy++) {
        const double more = policy->worst_loss.value - chosen->worst_loss.value;

        stock = policy->locks == STOCK_LOCKS ? policy : stock;
        if (!policy->crashes && (more < 0 || (more == 0 && policy == stock)))
            chosen = policy;
    }
    across->chosen = (int)(chosen - across->policies);
    append_text(advice, ADVICE_SIZE,
                "Over %zu case%s, the worst loss is least with %s: %.0f%%, with %s.", field->count,
                field->count == 1 ? "" : "s", policy_label(chosen).text,
                100 * chosen->worst_loss.value,
                case_label(field->cases, field->count, chosen->worst_case).text);
    if (stock == NULL || stock == chosen || isnan(chosen->least_gain.low))
        return;
    append_text(
        advice, ADVICE_SIZE,
        " The stock %d lose up to %.0f%%. Against them, it does worst with %s: %+.0f%% (%s).",
        STOCK_LOCKS, 100 * stock->worst_loss.value,
        case_label(field->cases, field->count, chosen->least_case).text,
        round(100 * chosen->least_gain.value) + 0.0, gain_range_phrase(chosen->least_gain).text);
    if (stock->worst_loss.low <= chosen->worst_loss.high)
        append_text(advice, ADVICE_SIZE,
                    " The ranges of the two worst losses overlap, so we cannot tell that a change "
                    "is safer: benchmark those cases first.");
}

bool recommend_across(const scenario_t *cases, size_t count, const rules_t *rules,
                      const study_options_t *options, across_t *across, failure_t *failure)
{
    const field_t field = {cases, count, calloc(count, sizeof(search_t)),
                           calloc(count, sizeof(recommendation_t))};
    bool ok = field.searches != NULL && field.contests != NULL;

    if (!ok)
        fail_no_memory(failure);
    ok = ok && list_policies(&field, rules, options->search, across, failure) &&
         contests_run(cases, field.searches, count, options, field.contests, failure);
    for (int i = 0; ok && i < across->count; i++)
        score(&field, &across->policies[i]);
    ok = ok && find_ranges(&field, options, across, failure);
    if (ok)
        choose(&field, across);
    free(field.searches);
    free(field.contests);
    return ok;
}
