/* An answer as rows. */
#include <math.h>

#include "api/answer.h"
#include "api/columns.h"
#include "base/spelling.h"

static void put_grounds(output_table_t *table, const grounds_t *grounds)
{
    table_put_late(table, "basis", cell_text(basis_name(grounds->basis)));
    table_put_late(table, "unknowns", cell_text(grounds_names(grounds).text));
}

static void put_gain(output_table_t *table, gain_t gain)
{
    table_put(table, "gain", NULL, cell_gain(gain.value));
    table_put(table, "gain_low", NULL, cell_gain(gain.low));
    table_put(table, "gain_high", NULL, cell_gain(gain.high));
}

static void put_asides(output_table_t *table, const recommendation_t *recommendation, bool chosen)
{
    const aside_t *first = &recommendation->setting;
    const aside_t *later = &recommendation->long_run;
    phrase_t change = {""};

    if (chosen && first->exists)
        append_text(change.text, sizeof change.text, "%s=%s", setting(first->id)->name,
                    value_format(setting(first->id), first->value).text);
    table_put_late(table, "try_first", cell_text(*change.text != '\0' ? change.text : NULL));
    table_put_late(table, "locks_long_run",
                   cell_exact(chosen && later->exists ? later->value : NAN));
    table_put_late(table, "gain_long_run",
                   cell_gain(chosen && later->exists ? later->gain.value : NAN));
}

static void put_candidate(answer_t *answer, size_t index, int number)
{
    const recommendation_t *recommendation = &answer->recommendations[index];
    const candidate_t *candidate = &recommendation->candidates[number];
    const scenario_t scenario = candidate_scenario(&answer->scenarios[index], candidate);
    const bool chosen = number == recommendation->chosen;
    output_table_t *table = &answer->table;

    table_add_row(table);
    put_scenario(table, &scenario, &answer->columns);
    put_settings(table, &scenario, &answer->searched);
    put_result(table, &candidate->result);
    table_put(table, "tps_stock", NULL,
              cell_number(recommendation->stock.result.metric[METRIC_TPS]));
    table_put(table, "gain", NULL, cell_gain(candidate->gain.value));
    table_put(table, "chance_near_best", NULL, cell_share(candidate->near_best));
    table_put(table, "tied", NULL, cell_flag(candidate->tied));
    table_put(table, "recommended", NULL, cell_flag(chosen));
    table_put(table, "advice", NULL, cell_text(chosen ? recommendation->advice : NULL));
    table_put_late(table, "gain_low", cell_gain(candidate->gain.low));
    table_put_late(table, "gain_high", cell_gain(candidate->gain.high));
    put_grounds(table, &recommendation->grounds);
    put_asides(table, recommendation, chosen);
}

static void put_what_if(output_table_t *table, const scenario_t *scenario,
                        const explanation_t *explanation, const what_if_t *what_if)
{
    table_add_row(table);
    table_put(table, "what_if", NULL, cell_text(what_if->label.text));
    table_put(table, "takes", NULL, cell_text(effort_name(what_if->effort)));
    put_gain(table, what_if->gain);
    table_put(table, "helps", NULL, cell_flag(what_if_helps(what_if)));
    table_put(table, "caveat", NULL, cell_text(what_if->caveat));
    put_scenario(table, scenario, NULL);
    /* Every row has every setting that any row changes, so that it describes its scenario. */
    for (int i = 0; i < explanation->what_if_count; i++) {
        for (int j = 0; j < explanation->what_ifs[i].change_count; j++) {
            const setting_id_t id = explanation->what_ifs[i].changed[j];
            table_put(table, setting(id)->name, NULL, cell_setting(&what_if->scenario, id));
        }
    }
    put_result(table, &what_if->result);
    table_put(table, "tps_before", NULL, cell_number(explanation->result.metric[METRIC_TPS]));
    table_put(table, "bottleneck_before", NULL, cell_text(cause_name(explanation->cause)));
    const grounds_t grounds = grounds_of(&what_if->effect, SHIPPED_MODEL_ERROR);
    put_grounds(table, &grounds);
}

static void put_comparison(answer_t *answer, size_t index)
{
    const comparison_t *comparison = &answer->comparisons[index];
    const result_t *results = comparison->results;
    const grounds_t grounds = grounds_of(&comparison->effect, SHIPPED_MODEL_ERROR);
    output_table_t *table = &answer->table;

    table_add_row(table);
    answer_put_settings(answer, index);
    table_put(table, "base", NULL, cell_text(answer->sides[SIDE_BASE].text));
    table_put(table, "patch", NULL, cell_text(answer->sides[SIDE_PATCH].text));
    table_put(table, "tps_base", NULL, cell_number(results[SIDE_BASE].metric[METRIC_TPS]));
    table_put(table, "tps_patch", NULL, cell_number(results[SIDE_PATCH].metric[METRIC_TPS]));
    put_gain(table, comparison_gain(comparison));
    table_put(table, "bottleneck_base", NULL, cell_text(cause_name(results[SIDE_BASE].bottleneck)));
    table_put(table, "bottleneck_patch", NULL,
              cell_text(cause_name(results[SIDE_PATCH].bottleneck)));
    put_grounds(table, &grounds);
}

static void put_policy(answer_t *answer, size_t first, int number)
{
    const across_t *across = &answer->acrosses[first / answer->group];
    const policy_t *policy = &across->policies[number];
    const scenario_t *cases = &answer->scenarios[first];
    output_table_t *table = &answer->table;

    table_add_row(table);
    put_settings(table, cases, &answer->columns);
    table_put(table, "locks", NULL, cell_exact(policy->rule == NULL ? (double)policy->locks : NAN));
    table_put(table, "rule", NULL, cell_text(policy->rule));
    table_put(table, "worst_loss", NULL, cell_share(policy->worst_loss.value));
    table_put(table, "worst_loss_low", NULL, cell_share(policy->worst_loss.low));
    table_put(table, "worst_loss_high", NULL, cell_share(policy->worst_loss.high));
    table_put(table, "worst_case", NULL,
              cell_text(case_label(cases, answer->group, policy->worst_case).text));
    table_put(table, "mean_loss", NULL, cell_share(policy->mean_loss));
    put_gain(table, policy->least_gain);
    table_put(table, "gain_case", NULL,
              cell_text(case_label(cases, answer->group, policy->least_case).text));
    table_put(table, "recommended", NULL, cell_flag(number == across->chosen));
    table_put(table, "advice", NULL, cell_text(number == across->chosen ? across->advice : NULL));
    put_grounds(table, &policy->grounds);
}

static void put_policies(answer_t *answer, size_t first)
{
    const across_t *across = &answer->acrosses[first / answer->group];

    for (int i = 0; first % answer->group == 0 && i < across->count; i++)
        if (answer->all || i == across->chosen)
            put_policy(answer, first, i);
}

/* A comparison's row has what its sides share. What is varied may be either side's own. */
void answer_put_settings(answer_t *answer, size_t index)
{
    const scenario_t *scenario = &answer->scenarios[index];

    if (answer->goal == WALSIM_COMPARE) {
        put_compared(&answer->table, answer, index);
        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            if (identifies(scenario, id) && !setting_list_has(&answer->columns, id) &&
                !setting_list_has(&answer->sided[SIDE_BASE], id) &&
                !setting_list_has(&answer->sided[SIDE_PATCH], id))
                table_put(&answer->table, setting(id)->name, NULL, cell_setting(scenario, id));
    } else if (answer->goal != WALSIM_EXPLAIN && answer->acrosses == NULL) {
        put_scenario(&answer->table, scenario, &answer->columns);
    }
}

void put_compared(output_table_t *table, const answer_t *answer, size_t index)
{
    for (const setting_id_t *id = answer->columns.ids;
         id < answer->columns.ids + answer->columns.count; id++) {
        const scenario_t *side =
            setting_list_has(&answer->sided[SIDE_BASE], *id) ? answer->patches : answer->scenarios;
        table_put(table, setting(*id)->name, setting(*id)->name, cell_setting(&side[index], *id));
    }
}

void answer_put_rows(answer_t *answer, size_t index)
{
    const scenario_t *scenario = &answer->scenarios[index];

    if (answer->acrosses != NULL) {
        put_policies(answer, index);
        return;
    }
    switch (answer->goal) {
    case WALSIM_COMPARE:
        put_comparison(answer, index);
        break;
    case WALSIM_PREDICT:
        table_add_row(&answer->table);
        put_scenario(&answer->table, scenario, &answer->columns);
        put_result(&answer->table, &answer->results[index]);
        break;
    case WALSIM_RECOMMEND:
        for (int i = 0; i < answer->recommendations[index].count; i++)
            if (answer->all || i == answer->recommendations[index].chosen)
                put_candidate(answer, index, i);
        break;
    case WALSIM_EXPLAIN:
        for (int i = 0; i < answer->explanations[index].what_if_count; i++)
            put_what_if(&answer->table, scenario, &answer->explanations[index],
                        &answer->explanations[index].what_ifs[i]);
        break;
    }
}
