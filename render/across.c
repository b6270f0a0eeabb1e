/* How one answer for many cases is shown. */
#include "render/answer.h"

#include "render/prose.h"
#include "render/results.h"

static bool print_policies(const output_t *out, const across_t *across, const scenario_t *cases,
                           size_t count, failure_t *failure)
{
    output_table_t table = {0};

    for (int i = 0; i < across->count; i++) {
        const policy_t *policy = &across->policies[i];
        const gain_t worst = policy->cases[policy->worst_case].loss;
        const char *mark = policy->crashes ? "!" : "";

        table_add_row(&table);
        table_put(&table, "mark", "", cell_text(i == across->chosen ? "*" : mark));
        table_put(&table, NULL, "locks",
                  policy->rule != NULL ? cell_text(policy->rule) : cell_exact(policy->locks));
        table_put(&table, NULL, "mean", cell_share(policy->mean_loss));
        table_put(&table, NULL, "worst", cell_share(worst.value));
        table_put(&table, NULL, "low", cell_share(worst.low));
        table_put(&table, NULL, "high", cell_share(worst.high));
        table_put(&table, NULL, "in the case",
                  cell_text(case_label(cases, count, policy->worst_case).text));
    }
    return print_table(out, &table, failure);
}

/* A row for each case, and a column of losses for each policy. */
static bool print_cases(const output_t *out, const across_t *across, const scenario_t *cases,
                        size_t count, failure_t *failure)
{
    output_table_t table = {0};

    for (size_t c = 0; c < count; c++) {
        table_add_row(&table);
        table_put(&table, NULL, "loss with so many locks",
                  cell_text(case_label(cases, count, c).text));
        for (const policy_t *policy = across->policies; policy < across->policies + across->count;
             policy++)
            table_put(&table, NULL,
                      policy->rule != NULL ? policy->rule
                                           : cell_for_people(cell_exact(policy->locks)).text,
                      cell_share(policy->cases[c].loss.value));
    }
    const bool printed = print_table(out, &table, failure);
    print_gap(out);
    return printed;
}

bool print_across(const output_t *out, const answer_t *answer, failure_t *failure)
{
    for (size_t first = 0; first < answer->count; first += answer->group) {
        const across_t *across = &answer->acrosses[first / answer->group];
        const scenario_t *cases = &answer->scenarios[first];
        setting_list_t omitted = differing_settings(cases, answer->group);

        setting_list_add(&omitted, SETTING_LOCKS);
        if (first > 0)
            print_gap(out);
        print_scenario(out, cases, &omitted);
        print_gap(out);
        if ((answer->by_case && !print_cases(out, across, cases, answer->group, failure)) ||
            !print_policies(out, across, cases, answer->group, failure))
            return false;
        print_gap(out);
        print_paragraph(
            out,
            "A loss is the share of a case's best throughput that a count is expected to give up. "
            "* "
            "is recommended, and ! would crash a real server. " RANGE_LEGEND " %s",
            sensitivity_passage(&across->sensitivities[across->policies[across->chosen].worst_case])
                .text);
        print_gap(out);
        print_paragraph(out, "%s", across_passage(across, cases, answer->group).text);
    }
    return true;
}
