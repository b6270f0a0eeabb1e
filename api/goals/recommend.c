/* WALSIM_RECOMMEND: the best lock count for each scenario. */
#include "api/goals/portable.h"

#include <math.h>

#include "api/columns.h"
#include "api/summary.h"
#include "api/words/words.h"

const setting_t recommend_options[] = {
    FLAG_OPTION("all"),     FLAG_OPTION("cases"),  FLAG_OPTION("suite"),
    FLAG_OPTION("dry_run"), FLAG_OPTION("stream"), {0},
};

static bool study(const evaluation_t *evaluation, size_t first, size_t count,
                  const study_options_t *options, failure_t *failure)
{
    return recommend(evaluation->scenarios + first, count, options,
                     (recommendation_t *)evaluation->findings + first, failure);
}

/* The columns that only the advised count has. */
static void put_conclusions(walsim_table_t *table, const recommendation_t *recommendation,
                            bool chosen)
{
    const bool has_long_run = chosen && recommendation->long_run_locks > 0;

    table_put(table, "confidence",
              cell_chance(chosen ? recommendation_confidence(recommendation) : NAN));
    table_put(table, "try_first",
              cell_text_if_any(chosen ? recommendation->setting.label.text : NULL));
    table_put(table, "locks_long_run",
              cell_exact(has_long_run ? (double)recommendation->long_run_locks : NAN));
    table_put(table, "gain_long_run",
              cell_gain(has_long_run ? recommendation->long_run_gain.value : NAN));
    put_decided_by(table, &recommendation->deciding_range);
    table_put(table, "headline", cell_text(chosen ? headline_phrase(recommendation).text : NULL));
    table_put(table, "advice", cell_text(chosen ? advice_passage(recommendation).text : NULL));
}

static void put_row(const evaluation_t *evaluation, const recommendation_t *recommendation,
                    int number, walsim_table_t *table)
{
    const candidate_t *candidate = &recommendation->candidates[number];

    table_add_row(table);
    put_scenario(table, &candidate->scenario, &evaluation->columns);
    put_settings(table, &candidate->scenario, &evaluation->question->searched);
    put_result(table, &candidate->result);
    table_put(table, "tps_stock", cell_number(recommendation->result.metric[METRIC_TPS]));
    put_gain(table, candidate->gain);
    put_expectation(table, candidate->gain);
    put_latency_gain(table, &candidate->scenario, &recommendation->result, &candidate->result);
    put_basis(table, &recommendation->sensitivity);
    table_put(table, "chance_near_best", cell_share(candidate->near_best));
    table_put(table, "tied", cell_flag(!candidate->crashes && candidate->loss.value <= TIE_MARGIN));
    table_put(table, "recommended", cell_flag(number == recommendation->chosen));
    put_conclusions(table, recommendation, number == recommendation->chosen);
}

static void put_candidate(const recommendation_t *recommendation, int number,
                          const setting_list_t *shown, answer_t *answer)
{
    const candidate_t *candidate = &recommendation->candidates[number];
    const double *metric = candidate->result.metric;
    /* The server as it is has no gain over itself. */
    const gain_t gain =
        candidate->is_present ? (gain_t){NAN, NAN, NAN, NAN, NAN, NAN} : candidate->gain;
    walsim_table_t *table = add_detail(answer, "candidates");

    table_put(table, "locks", cell_exact(candidate->locks));
    put_settings(table, &candidate->scenario, shown);
    table_put(table, "tps", cell_number(metric[METRIC_TPS]));
    table_put(table, "tps_low", cell_number(candidate->result.tps_low));
    table_put(table, "tps_high", cell_number(candidate->result.tps_high));
    put_gain(table, gain);
    put_expectation(table, gain);
    table_put(
        table, "latency_p99_ms",
        cell_number(scenario_has_rate(&candidate->scenario) ? metric[METRIC_LATENCY_P99_MS] : NAN));
    table_put(table, "bottleneck", cell_text(cause_name(candidate->result.bottleneck)));
    table_put(table, "main_wait", cell_text_if_any(main_waits(metric, 1).text));
    table_put(table, "present", cell_flag(candidate->is_present));
    table_put(table, "recommended", cell_flag(number == recommendation->chosen));
    table_put(table, "crashes", cell_flag(candidate->crashes));
    put_waits(table_named(answer, "waits"), table->row_count - 1, &candidate->result);
}

/* The gain that the advice turns on, in a few words. "" if the run was too short to have one. */
static phrase_t decisive_gain(const recommendation_t *recommendation)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const candidate_t *decisive = decisive_candidate(recommendation);
    const bool by_mean = gain_pays_only_on_average(chosen->gain);
    phrase_t phrase = {""};

    if (decisive == NULL || isnan(chosen->gain.value))
        return phrase;
    if (chosen->is_present)
        SAY(phrase, "%d would give %s", decisive->locks, gain_range_phrase(decisive->gain).text);
    else
        SAY(phrase, "%s%s (%s)", by_mean ? "mean " : "",
            cell_for_people(cell_gain(by_mean ? chosen->gain.expected : chosen->gain.value)).text,
            gain_range_phrase(chosen->gain).text);
    return phrase;
}

static phrase_t shape_phrase(const scenario_t *scenario)
{
    const int sockets = scenario_int(scenario, SETTING_SOCKETS);
    phrase_t phrase = {""};

    SAY(phrase, "%d threads, %s, %d L3", scenario_cpus(scenario),
        count_phrase(sockets, "socket").text,
        sockets * scenario_int(scenario, SETTING_L3_PER_SOCKET));
    return phrase;
}

void put_advice(const recommendation_t *recommendation, const setting_list_t *shown,
                answer_t *answer)
{
    walsim_table_t *verdict = table_named(answer, "verdict");

    table_put(verdict, "reason", cell_text(reason_passage(recommendation).text));
    table_put(verdict, "trust_in_brief", cell_text(brief_trust_passage(recommendation).text));
    put_conclusions(verdict, recommendation, true);
    table_put(verdict, "decisive_gain", cell_text(decisive_gain(recommendation).text));
    table_put(verdict, "tps_stock", cell_number(recommendation->result.metric[METRIC_TPS]));
    table_put(verdict, "trust", cell_text(trust_passage(recommendation).text));
    table_put(verdict, "machine_shape", cell_text(shape_phrase(&recommendation->present).text));
    for (int i = 0; i < recommendation->count; i++)
        put_candidate(recommendation, i, shown, answer);
}

/* For the answers as a whole, the worst basis that any of them has. */
static void put_trust(const evaluation_t *evaluation, size_t last, answer_t *answer)
{
    const recommendation_t *all = evaluation->findings;
    sensitivity_t worst = {.model_share = NAN};

    for (size_t i = 0; i <= last; i++)
        worst.basis =
            all[i].sensitivity.basis > worst.basis ? all[i].sensitivity.basis : worst.basis;
    table_put(answer_summary(answer), "trust", cell_text(sensitivity_passage(&worst).text));
}

static void put(const evaluation_t *evaluation, size_t index, answer_t *answer)
{
    const recommendation_t *recommendation = (const recommendation_t *)evaluation->findings + index;
    const setting_list_t *searched = &evaluation->question->searched;
    walsim_table_t *verdict = table_named(answer, "verdict");

    for (int i = 0; i < recommendation->count; i++)
        if (question_flag(evaluation->question, "all") || i == recommendation->chosen)
            put_row(evaluation, recommendation, i, answer);
    table_add_row(verdict);
    put_settings(verdict, &evaluation->scenarios[index], &evaluation->columns);
    put_description(verdict, &evaluation->scenarios[index], &(setting_list_t){{SETTING_LOCKS}, 1});
    put_advice(recommendation, searched, answer);
    put_names(answer_summary(answer), "searched", searched);
    table_put(answer_summary(answer), "all", cell_flag(question_flag(evaluation->question, "all")));
    if (index + 1 == evaluation->count)
        put_trust(evaluation, index, answer);
}

const method_t recommend_method = {4,  12, sizeof(recommendation_t), study, evaluation_put_scenario,
                                   put};

bool answer_recommend(question_t *question, answer_t *answer, failure_t *failure)
{
    return question_is_across(question) ? answer_across(question, answer, failure)
                                        : evaluate(question, &recommend_method, answer, failure);
}
