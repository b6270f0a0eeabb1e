/* WALSIM_RECOMMEND across cases: one count, or one rule, for a group of scenarios. */
#include "api/goals/portable.h"

#include <math.h>

#include "api/columns.h"
#include "api/summary.h"
#include "api/words/words.h"

/* One answer, and the cases that it is about. */
typedef struct {
    const across_t *across;
    const scenario_t *cases;
    size_t count;
    const setting_list_t *columns;
} case_group_t;

static bool study(const evaluation_t *evaluation, size_t first, size_t count,
                  const study_options_t *options, failure_t *failure)
{
    return recommend_across(evaluation->scenarios + first, count, &evaluation->question->rules,
                            options, (across_t *)evaluation->findings + first / evaluation->group,
                            failure);
}

static void put_policy(walsim_table_t *table, const case_group_t *group, int number)
{
    const across_t *across = group->across;
    const policy_t *policy = &across->policies[number];
    const gain_t worst = policy->cases[policy->worst_case].loss;
    const bool chosen = number == across->chosen;

    put_settings(table, group->cases, group->columns);
    table_put(table, "locks", cell_exact(policy->rule == NULL ? (double)policy->locks : NAN));
    table_put(table, "rule", cell_text(policy->rule));
    table_put(table, "worst_loss", cell_share(worst.value));
    table_put(table, "worst_loss_low", cell_share(worst.low));
    table_put(table, "worst_loss_high", cell_share(worst.high));
    table_put(table, "worst_case",
              cell_text(case_label(group->cases, group->count, policy->worst_case).text));
    table_put(table, "mean_loss", cell_share(policy->mean_loss));
    put_gain(table, policy->cases[policy->least_case].gain);
    table_put(table, "gain_case",
              cell_text(case_label(group->cases, group->count, policy->least_case).text));
    put_basis(table, &across->sensitivities[policy->worst_case]);
    table_put(table, "recommended", cell_flag(chosen));
    table_put(table, "advice",
              cell_text(chosen ? across_passage(across, group->cases, group->count).text : NULL));
}

static void put_cases(walsim_table_t *table, const case_group_t *group)
{
    const across_t *across = group->across;

    for (size_t c = 0; c < group->count; c++) {
        const phrase_t label = case_label(group->cases, group->count, c);

        for (int i = 0; i < across->count; i++) {
            const case_outcome_t *outcome = &across->policies[i].cases[c];
            scenario_t scenario = group->cases[c];

            scenario_set(&scenario, SETTING_LOCKS, outcome->locks);
            table_add_row(table);
            table_put(table, "case", cell_text(label.text));
            put_scenario(table, &scenario, group->columns);
            table_put(table, "rule", cell_text(across->policies[i].rule));
            table_put(table, "loss", cell_share(outcome->loss.value));
            table_put(table, "loss_low", cell_share(outcome->loss.low));
            table_put(table, "loss_high", cell_share(outcome->loss.high));
            put_gain(table, outcome->gain);
            table_put(table, "recommended", cell_flag(i == across->chosen));
        }
    }
}

static void put_verdict(walsim_table_t *verdict, const case_group_t *group)
{
    const across_t *across = group->across;
    setting_list_t omitted = differing_settings(group->cases, group->count);

    setting_list_add(&omitted, SETTING_LOCKS);
    table_add_row(verdict);
    put_description(verdict, group->cases, &omitted);
    table_put(verdict, "cases", cell_exact((double)group->count));
    table_put(verdict, "advice",
              cell_text(across_passage(across, group->cases, group->count).text));
    table_put(verdict, "trust",
              cell_text(sensitivity_passage(
                            &across->sensitivities[across->policies[across->chosen].worst_case])
                            .text));
}

/* The first scenario of a group stands for all of them. */
static void put(const evaluation_t *evaluation, size_t index, answer_t *answer)
{
    const across_t *across = (const across_t *)evaluation->findings + index / evaluation->group;
    const case_group_t group = {across, &evaluation->scenarios[index], evaluation->group,
                                &evaluation->columns};
    const bool by_case = question_flag(evaluation->question, "cases");

    if (index % evaluation->group != 0)
        return;
    put_verdict(table_named(answer, "verdict"), &group);
    for (int i = 0; i < across->count; i++) {
        walsim_table_t *policies = add_detail(answer, "policies");

        put_policy(policies, &group, i);
        table_put(policies, "crashes", cell_flag(across->policies[i].crashes));
        if (!by_case && (question_flag(evaluation->question, "all") || i == across->chosen)) {
            table_add_row(answer);
            put_policy(answer, &group, i);
        }
    }
    if (by_case)
        put_cases(answer, &group);
}

bool answer_across(const question_t *question, answer_t *answer, failure_t *failure)
{
    static const method_t method = {1, 12, sizeof(across_t), study, NULL, put};
    evaluation_t evaluation;
    const bool answered = evaluation_open(&evaluation, question, &method, failure) &&
                          evaluation_answer(&evaluation, answer, failure);

    for (size_t i = 0; evaluation.findings != NULL && i < evaluation.count / evaluation.group; i++)
        across_free((across_t *)evaluation.findings + i);
    evaluation_close(&evaluation);
    return answered;
}
