/* WALSIM_EXPLAIN: what limits a scenario's throughput, and what would lift it. */
#include "api/goals/portable.h"

#include <math.h>

#include "api/columns.h"
#include "api/summary.h"
#include "api/words/words.h"
#include "scenario/costs.h"

const setting_t explain_options[] = {FLAG_OPTION("sensitivity"), TEXT_OPTION("measured"), {0}};

static bool study(const evaluation_t *evaluation, size_t first, size_t count,
                  const study_options_t *options, failure_t *failure)
{
    const bool sensitivity = question_flag(evaluation->question, "sensitivity");

    for (size_t i = first; i < first + count; i++)
        if (!explain(&evaluation->scenarios[i], sensitivity, options,
                     (explanation_t *)evaluation->findings + i, failure))
            return false;
    return true;
}

static void put_row(walsim_table_t *table, const explanation_t *explanation, int number)
{
    const recommendation_t *advice = &explanation->advice;
    const remedies_t *what_ifs = &explanation->what_ifs;
    const remedy_t *what_if = &what_ifs->list[number];
    const setting_t *changed = setting(what_if->id);

    table_add_row(table);
    table_put(table, "what_if", cell_text(what_if->label.text));
    table_put(table, "takes", cell_text(effort_name(what_if->id)));
    put_gain(table, what_if->gain);
    put_expectation(table, what_if->gain);
    put_latency_gain(table, &what_if->scenario, &advice->result, &what_if->result);
    table_put(table, "helps", cell_flag(what_if_helps(explanation, what_if)));
    table_put(table, "caveat", cell_text(what_if->caveat));
    table_put(table, "statement", cell_text_if_any(alter_system_phrase(what_if).text));
    table_put(table, "restart", cell_flag(changed->needs_restart || changed->group == GROUP_BUILD));
    table_put(table, "risk", cell_text(risk_phrase(what_if)));

    put_scenario(table, &advice->present, NULL);
    /* Every row has every setting that any row changes, so that it describes its scenario. */
    for (int i = 0; i < what_ifs->count; i++)
        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            if (!same_setting(&what_ifs->list[i].scenario, &advice->present, id) &&
                (!setting_is_cost(id) || id == what_ifs->list[i].id))
                table_put(table, setting(id)->name, cell_setting(&what_if->scenario, id));
    put_result(table, &what_if->result);
    put_basis(table, &explanation->sensitivities[number]);
    table_put(table, "tps_before", cell_number(advice->result.metric[METRIC_TPS]));
    table_put(table, "bottleneck_before", cell_text(cause_name(advice->result.bottleneck)));
    table_put(table, "headroom_before", cell_number(advice->result.headroom));
    table_put(table, "advised_locks",
              cell_exact(is_conflict(&advice->conflict)
                             ? NAN
                             : (double)advice->candidates[advice->chosen].locks));
}

/* Where a setting's value comes from. */
static const char *setting_source(catalog_t *catalog, const scenario_t *scenario, setting_id_t id)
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

/* The rows for the option sensitivity. Even without a row, the columns are there. */
static void put_influences(walsim_table_t *table, const explanation_t *explanation,
                           catalog_t *catalog)
{
    static const char *const names[] = {"setting", "value",      "low",     "high",       "effect",
                                        "source",  "to_measure", "what_if", "description"};
    const int decisive = explanation->decisive;

    for (size_t i = 0; table->row_count == 0 && i < sizeof names / sizeof *names; i++)
        table_put(table, names[i], cell_text(NULL));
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
            cell_text(setting(id)->help),
        };

        table_add_row(table);
        for (size_t j = 0; j < sizeof names / sizeof *names; j++)
            table_put(table, names[j], cells[j]);
    }
}

static void put_latencies(walsim_table_t *table, const scenario_t *scenario, const result_t *result)
{
    table_put(table, "latency_ms", cell_number(response_ms(scenario, result)));
    table_put(
        table, "latency_p99_ms",
        cell_number(scenario_has_rate(scenario) ? result->metric[METRIC_LATENCY_P99_MS] : NAN));
    table_put(table, "headroom", cell_fixed(result->headroom, 1));
}

/* What an administrator is told of a change: on a server that keeps up, or on a live one. */
static passage_t how_to(const explanation_t *explanation, const remedy_t *what_if)
{
    passage_t passage = {""};

    if (!what_if_helps(explanation, what_if))
        return passage;
    if (explanation->advice.keeps_up)
        return latency_passage(explanation, what_if);
    if (explanation->is_live && *alter_system_phrase(what_if).text != '\0')
        SAY(passage, "%s gains %s.%s", what_if->label.text, gain_phrase(what_if->gain).text,
            how_to_passage(what_if).text);
    return passage;
}

void put_what_ifs(const explanation_t *explanation, answer_t *answer)
{
    const remedies_t *what_ifs = &explanation->what_ifs;
    walsim_table_t *verdict = table_named(answer, "verdict");

    table_put(verdict, "limit", cell_text(limit_passage(explanation).text));
    table_put(verdict, "remedy", cell_text(remedy_passage(explanation).text));
    table_put(verdict, "keeps_up", cell_flag(explanation->advice.keeps_up));
    put_latencies(verdict, &explanation->advice.present, &explanation->advice.result);
    for (const remedy_t *each = what_ifs->list; each < what_ifs->list + what_ifs->count; each++) {
        walsim_table_t *table = add_detail(answer, "what_ifs");

        table_put(table, "what_if", cell_text(each->label.text));
        table_put(table, "needs", cell_text(step_phrase(each)));
        table_put(table, "tps", cell_number(each->result.metric[METRIC_TPS]));
        put_gain(table, each->gain);
        put_expectation(table, each->gain);
        table_put(table, "bottleneck", cell_text(cause_name(each->result.bottleneck)));
        put_latencies(table, &each->scenario, &each->result);
        table_put(table, "helps", cell_flag(what_if_helps(explanation, each)));
        table_put(table, "caveat", cell_text(each->caveat));
        table_put(table, "statement", cell_text_if_any(alter_system_phrase(each).text));
        table_put(table, "how_to", cell_text_if_any(how_to(explanation, each).text));
    }
}

static evidence_t evidence_about(const question_t *question, const scenario_t *scenario)
{
    if (question->measured != NULL)
        return question->measured->evidence;
    return question_asks_of_observed(question, scenario) ? evidence_of_observed(&question->observed)
                                                         : evidence_none();
}

static void put(const evaluation_t *evaluation, size_t index, answer_t *answer)
{
    const question_t *question = evaluation->question;
    const explanation_t *explanation = (const explanation_t *)evaluation->findings + index;
    const evidence_t evidence = evidence_about(question, &evaluation->scenarios[index]);
    const bool sensitivity = question_flag(question, "sensitivity");
    walsim_table_t *verdict = table_named(answer, "verdict");

    if (sensitivity)
        put_influences(answer, explanation, question->walsim->catalog);
    for (int i = 0; !sensitivity && i < explanation->what_ifs.count; i++)
        put_row(answer, explanation, i);

    table_add_row(verdict);
    put_settings(verdict, &evaluation->scenarios[index], &evaluation->columns);
    table_put(
        verdict, "throughput",
        cell_text(
            throughput_passage(&explanation->advice.result, evidence.metric[METRIC_TPS]).text));
    table_put(verdict, "advice", cell_text(locks_passage(&explanation->advice, sensitivity).text));
    table_put(verdict, "trust",
              cell_text((sensitivity ? variance_passage : decisive_passage)(explanation).text));
    table_put(verdict, "locks", cell_setting(&explanation->advice.present, SETTING_LOCKS));
    table_put(verdict, "latency_mean_ms",
              cell_number(explanation->advice.result.metric[METRIC_LATENCY_MS]));
    put_what_ifs(explanation, answer);
    put_profile(&explanation->profile, &evidence, answer);
}

const method_t explain_method = {1, 20, sizeof(explanation_t), study, NULL, put};

bool answer_explain(question_t *question, answer_t *answer, failure_t *failure)
{
    return evaluate(question, &explain_method, answer, failure);
}
