/* An answer as rows. */
#include <math.h>

#include "api/answer.h"
#include "api/columns.h"
#include "scenario/costs.h"

/* The share by which a change lowers the 99th percentile of latency. NAN without a rate. */
static double latency_gain(const scenario_t *patch, const result_t *before, const result_t *after)
{
    return scenario_has_rate(patch)
               ? 1 - after->metric[METRIC_LATENCY_P99_MS] / before->metric[METRIC_LATENCY_P99_MS]
               : NAN;
}

const char *setting_source(catalog_t *catalog, const scenario_t *scenario, setting_id_t id)
{
    const bool of_workload = setting(id)->group == GROUP_WORKLOAD;
    failure_t ignored; /* it was loaded for the scenario */

    if (scenario_range(scenario, id) != NULL)
        return "given as a range";
    if (scenario->origin[id] != ORIGIN_PRESET)
        return scenario->origin[id] == ORIGIN_DEFAULT ? setting(id)->source : "the fit";

    const preset_t *preset = catalog_get(catalog, of_workload ? PRESET_WORKLOAD : PRESET_MACHINE,
                                         setting_owner(scenario, id), (place_t){0}, &ignored);
    const assignment_t *line = preset != NULL ? layer_find(&preset->settings, id) : NULL;
    if (line != NULL && *line->comment != '\0')
        return line->comment;
    return of_workload ? "the workload's file" : "the machine's file";
}

static void put_grounds(output_table_t *table, const sensitivity_t *sensitivity)
{
    table_put(table, "basis", NULL, cell_text(basis_name(sensitivity->basis)));
    table_put(table, "unknowns", NULL, cell_text(sensitivity_names(sensitivity).text));
}

static void put_gain(output_table_t *table, gain_t gain)
{
    table_put(table, "gain", NULL, cell_gain(gain.value));
    table_put(table, "gain_low", NULL, cell_gain(gain.low));
    table_put(table, "gain_high", NULL, cell_gain(gain.high));
}

/* What the rule goes by. */
static void put_prospects(output_table_t *table, gain_t gain, double of_latency)
{
    table_put(table, "gain_expected", NULL, cell_gain(gain.expected));
    table_put(table, "chance", NULL, cell_share(gain.chance));
    table_put(table, "latency_gain", NULL, cell_gain(of_latency));
}

static cell_t deciding_range_cell(const deciding_range_t *deciding_range)
{
    return cell_text(deciding_range->range.high > 0 ? setting(deciding_range->range.id)->name
                                                    : NULL);
}

static void put_candidate(answer_t *answer, const recommendation_t *recommendation, int number)
{
    const candidate_t *candidate = &recommendation->candidates[number];
    const bool chosen = number == recommendation->chosen;
    const bool has_long_run = chosen && recommendation->long_run_locks > 0;
    const char *first = recommendation->setting.label.text;
    const passage_t advice = advice_passage(recommendation);
    output_table_t *table = &answer->table;

    table_add_row(table);
    put_scenario(table, &candidate->scenario, &answer->columns);
    put_settings(table, &candidate->scenario, &answer->searched);
    put_result(table, &candidate->result);
    table_put(table, "tps_stock", NULL, cell_number(recommendation->result.metric[METRIC_TPS]));
    table_put(table, "gain", NULL, cell_gain(candidate->gain.value));
    table_put(table, "chance_near_best", NULL, cell_share(candidate->near_best));
    table_put(table, "tied", NULL,
              cell_flag(!candidate->crashes && candidate->loss.value <= AS_GOOD));
    table_put(table, "recommended", NULL, cell_flag(chosen));
    table_put(table, "advice", NULL, cell_text(chosen ? advice.text : NULL));
    table_put(table, "gain_low", NULL, cell_gain(candidate->gain.low));
    table_put(table, "gain_high", NULL, cell_gain(candidate->gain.high));
    put_grounds(table, &recommendation->sensitivity);
    table_put(table, "try_first", NULL, cell_text(chosen && *first != '\0' ? first : NULL));
    table_put(table, "locks_long_run", NULL,
              cell_exact(has_long_run ? (double)recommendation->long_run_locks : NAN));
    table_put(table, "gain_long_run", NULL,
              cell_gain(has_long_run ? recommendation->long_run_gain.value : NAN));
    put_prospects(table, candidate->gain,
                  latency_gain(&candidate->scenario, &recommendation->result, &candidate->result));
    table_put(table, "confidence", NULL,
              cell_share(chosen ? recommendation_confidence(recommendation) : NAN));
    table_put(table, "decided_by", NULL, deciding_range_cell(&recommendation->deciding_range));
}

static void put_what_if(output_table_t *table, const explanation_t *explanation, int number)
{
    const recommendation_t *advice = &explanation->advice;
    const remedies_t *what_ifs = &explanation->what_ifs;
    const remedy_t *what_if = &what_ifs->list[number];
    const bool has_verdict = !is_conflict(&advice->conflict);
    const phrase_t statement = alter_system_phrase(what_if);

    table_add_row(table);
    table_put(table, "what_if", NULL, cell_text(what_if->label.text));
    table_put(table, "takes", NULL, cell_text(effort_name(what_if->id)));
    put_gain(table, what_if->gain);
    table_put(table, "helps", NULL, cell_flag(what_if_helps(explanation, what_if)));
    table_put(table, "caveat", NULL, cell_text(what_if->caveat));
    put_scenario(table, &advice->present, NULL);
    /* Every row has every setting that any row changes, so that it describes its scenario. */
    for (int i = 0; i < what_ifs->count; i++)
        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            if (!same_setting(&what_ifs->list[i].scenario, &advice->present, id) &&
                (!setting_is_cost(id) || id == what_ifs->list[i].id))
                table_put(table, setting(id)->name, NULL, cell_setting(&what_if->scenario, id));
    put_result(table, &what_if->result);
    table_put(table, "tps_before", NULL, cell_number(advice->result.metric[METRIC_TPS]));
    table_put(table, "bottleneck_before", NULL, cell_text(cause_name(advice->result.bottleneck)));
    put_grounds(table, &explanation->sensitivities[number]);
    put_prospects(table, what_if->gain,
                  latency_gain(&what_if->scenario, &advice->result, &what_if->result));
    table_put(table, "advised_locks", NULL,
              cell_exact(has_verdict ? (double)advice->candidates[advice->chosen].locks : NAN));
    table_put(table, "headroom_before", NULL, cell_number(advice->result.headroom));
    table_put(table, "statement", NULL, cell_text(*statement.text != '\0' ? statement.text : NULL));
    table_put(table, "restart", NULL,
              cell_flag(setting(what_if->id)->needs_restart ||
                        setting(what_if->id)->group == GROUP_BUILD));
    table_put(table, "risk", NULL, cell_text(risk_phrase(what_if)));
}

/* Without a row, the columns are still there. */
static void put_influences(output_table_t *table, const explanation_t *explanation,
                           catalog_t *catalog)
{
    static const char *const names[] = {"setting", "value",  "low",        "high",
                                        "effect",  "source", "to_measure", "what_if"};
    const int decisive = explanation->decisive;

    for (size_t i = 0; table->row_count == 0 && i < sizeof names / sizeof *names; i++)
        table_put(table, names[i], NULL, cell_text(NULL));
    for (int i = 0; decisive != NO_CANDIDATE && i < explanation->sensitivities[decisive].count;
         i++) {
        const influence_t *influence = &explanation->sensitivities[decisive].influences[i];
        const setting_id_t id = influence->range.id;
        const cell_t cells[] = {
            cell_text(setting(id)->name),
            cell_value(id, influence->value),
            cell_value(id, influence->range.low),
            cell_value(id, influence->range.high),
            cell_gain(influence->effect),
            cell_text(setting_source(catalog, &explanation->advice.present, id)),
            cell_text(measuring_phrase(id)),
            cell_text(explanation->what_ifs.list[decisive].label.text),
        };

        table_add_row(table);
        for (size_t j = 0; j < sizeof names / sizeof *names; j++)
            table_put(table, names[j], NULL, cells[j]);
    }
}

static void put_comparison(answer_t *answer, size_t index)
{
    const comparison_t *comparison = &answer->comparisons[index];
    const result_t *results = comparison->results;
    output_table_t *table = &answer->table;

    table_add_row(table);
    answer_put_settings(answer, index);
    table_put(table, "base", NULL, cell_text(answer->sides[SIDE_BASE].text));
    table_put(table, "patch", NULL, cell_text(answer->sides[SIDE_PATCH].text));
    table_put(table, "tps_base", NULL, cell_number(results[SIDE_BASE].metric[METRIC_TPS]));
    table_put(table, "tps_patch", NULL, cell_number(results[SIDE_PATCH].metric[METRIC_TPS]));
    put_gain(table, comparison->gain);
    table_put(table, "bottleneck_base", NULL, cell_text(cause_name(results[SIDE_BASE].bottleneck)));
    table_put(table, "bottleneck_patch", NULL,
              cell_text(cause_name(results[SIDE_PATCH].bottleneck)));
    put_grounds(table, &comparison->sensitivity);
    put_prospects(table, comparison->gain,
                  latency_gain(&answer->patches[index], &results[SIDE_BASE], &results[SIDE_PATCH]));
    table_put(table, "helps", NULL, cell_flag(comparison->helps));
    table_put(table, "decided_by", NULL, deciding_range_cell(&comparison->deciding_range));
    table_put(table, "headroom_base", NULL, cell_number(results[SIDE_BASE].headroom));
    table_put(table, "headroom_patch", NULL, cell_number(results[SIDE_PATCH].headroom));
}

static void put_policy(answer_t *answer, size_t first, int number)
{
    const across_t *across = &answer->acrosses[first / answer->group];
    const policy_t *policy = &across->policies[number];
    const gain_t worst = policy->cases[policy->worst_case].loss;
    const scenario_t *cases = &answer->scenarios[first];
    const passage_t advice = across_passage(across, cases, answer->group);
    output_table_t *table = &answer->table;

    table_add_row(table);
    put_settings(table, cases, &answer->columns);
    table_put(table, "locks", NULL, cell_exact(policy->rule == NULL ? (double)policy->locks : NAN));
    table_put(table, "rule", NULL, cell_text(policy->rule));
    table_put(table, "worst_loss", NULL, cell_share(worst.value));
    table_put(table, "worst_loss_low", NULL, cell_share(worst.low));
    table_put(table, "worst_loss_high", NULL, cell_share(worst.high));
    table_put(table, "worst_case", NULL,
              cell_text(case_label(cases, answer->group, policy->worst_case).text));
    table_put(table, "mean_loss", NULL, cell_share(policy->mean_loss));
    put_gain(table, policy->cases[policy->least_case].gain);
    table_put(table, "gain_case", NULL,
              cell_text(case_label(cases, answer->group, policy->least_case).text));
    table_put(table, "recommended", NULL, cell_flag(number == across->chosen));
    table_put(table, "advice", NULL, cell_text(number == across->chosen ? advice.text : NULL));
    put_grounds(table, &across->sensitivities[policy->worst_case]);
}

static void put_case(answer_t *answer, size_t index)
{
    const across_t *across = &answer->acrosses[index / answer->group];
    const size_t c = index % answer->group;
    const scenario_t *cases = &answer->scenarios[index - c];
    const phrase_t label = case_label(cases, answer->group, c);
    output_table_t *table = &answer->table;

    for (int i = 0; i < across->count; i++) {
        const case_outcome_t *outcome = &across->policies[i].cases[c];
        scenario_t scenario = cases[c];

        scenario_set(&scenario, SETTING_LOCKS, outcome->locks);
        table_add_row(table);
        table_put(table, "case", NULL, cell_text(label.text));
        put_scenario(table, &scenario, &answer->columns);
        table_put(table, "rule", NULL, cell_text(across->policies[i].rule));
        table_put(table, "loss", NULL, cell_share(outcome->loss.value));
        table_put(table, "loss_low", NULL, cell_share(outcome->loss.low));
        table_put(table, "loss_high", NULL, cell_share(outcome->loss.high));
        put_gain(table, outcome->gain);
        table_put(table, "recommended", NULL, cell_flag(i == across->chosen));
    }
}

static void put_across(answer_t *answer, size_t index)
{
    const across_t *across = &answer->acrosses[index / answer->group];

    if (answer->by_case)
        put_case(answer, index);
    for (int i = 0; !answer->by_case && index % answer->group == 0 && i < across->count; i++)
        if (answer->all || i == across->chosen)
            put_policy(answer, index, i);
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

void answer_put_rows(answer_t *answer, size_t index, catalog_t *catalog)
{
    const scenario_t *scenario = &answer->scenarios[index];

    if (answer->acrosses != NULL) {
        put_across(answer, index);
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
                put_candidate(answer, &answer->recommendations[index], i);
        break;
    case WALSIM_EXPLAIN:
        if (answer->sensitivity)
            put_influences(&answer->table, &answer->explanations[index], catalog);
        for (int i = 0; !answer->sensitivity && i < answer->explanations[index].what_ifs.count; i++)
            put_what_if(&answer->table, &answer->explanations[index], i);
        break;
    }
}
