/* WALSIM_COMPARE: the gain of a patch over its base, in each scenario. */
#include "api/goals/portable.h"

#include <math.h>

#include "api/columns.h"
#include "api/summary.h"
#include "api/words/words.h"

static bool study(const evaluation_t *evaluation, size_t first, size_t count,
                  const study_options_t *options, failure_t *failure)
{
    return compare(evaluation->scenarios + first, evaluation->patches + first, count, options,
                   (comparison_t *)evaluation->findings + first, failure);
}

/* Such as "locks=64 attempts=2". */
static phrase_t describe_side(const layer_t *side)
{
    phrase_t words = {""};

    for (const assignment_t *given = side->assignments;
         given != NULL && given < side->assignments + side->count; given++)
        append_text(words.text, sizeof words.text, "%s%s=%s", given > side->assignments ? " " : "",
                    setting(given->id)->name, cell_for_people(cell_assignment(given)).text);
    return words;
}

/* A row has the settings that the sides share, and those that are varied, which one side may pin.
 */
static void put_shared(const evaluation_t *evaluation, size_t index, walsim_table_t *table)
{
    const layer_t *sides = evaluation->question->sides;
    const setting_list_t *varied = &evaluation->columns;
    const scenario_t *base = &evaluation->scenarios[index];

    for (const setting_id_t *id = varied->ids; id < varied->ids + varied->count; id++)
        table_put(table, setting(*id)->name,
                  cell_setting(layer_find(&sides[SIDE_BASE], *id) != NULL
                                   ? &evaluation->patches[index]
                                   : base,
                               *id));
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(base, id) && !setting_list_has(varied, id) &&
            layer_find(&sides[SIDE_BASE], id) == NULL && layer_find(&sides[SIDE_PATCH], id) == NULL)
            table_put(table, setting(id)->name, cell_setting(base, id));
}

static const char *outcome_word(const scenario_t *patch, const comparison_t *comparison)
{
    if (comparison->helps)
        return "gain";
    if (!scenario_can_run(patch))
        return "unsafe";
    if (comparison->sensitivity.basis == BASIS_POOR_FIT)
        return "none";
    if (isnan(comparison->gain.expected))
        return NULL;
    return comparison->gain.expected < -COST_OF_CHANGE ? "loss" : "same";
}

static void put_verdict(walsim_table_t *verdict, const scenario_t *patch,
                        const comparison_t *comparison)
{
    const bool has_rate = scenario_has_rate(patch);

    table_add_row(verdict);
    table_put(verdict, "outcome", cell_text(outcome_word(patch, comparison)));
    table_put(verdict, "advice", cell_text(comparison_passage(patch, comparison).text));
    table_put(
        verdict, "latency_p99_ms_base",
        cell_number(has_rate ? comparison->results[SIDE_BASE].metric[METRIC_LATENCY_P99_MS] : NAN));
    table_put(verdict, "latency_p99_ms_patch",
              cell_number(has_rate ? comparison->results[SIDE_PATCH].metric[METRIC_LATENCY_P99_MS]
                                   : NAN));
}

/* The summary says how far to trust the least certain of the comparisons. */
static void put_trust(const evaluation_t *evaluation, answer_t *answer)
{
    const comparison_t *all = evaluation->findings;
    const comparison_t *least_sure = all;
    passage_t trust = {""};

    for (const comparison_t *each = all; each < all + evaluation->count; each++)
        if (each->sensitivity.basis > least_sure->sensitivity.basis ||
            (each->sensitivity.basis == least_sure->sensitivity.basis &&
             each->gain.regret > least_sure->gain.regret))
            least_sure = each;
    if (scenario_int(evaluation->patches, SETTING_IDEAL) != IDEAL_NONE)
        SAY(trust, "An ideal part costs nothing, so this gain is a ceiling: no real patch to that "
                   "part would reach it. ");
    SAY(trust, "%s", sensitivity_passage(&least_sure->sensitivity).text);
    if (gain_is_close(least_sure->gain))
        SAY(trust,
            " The range allows both for a gain of %.0f%% and for none, so only a benchmark of both "
            "sides can settle the case.",
            100 * COST_OF_CHANGE);
    SAY(trust, "%s", deciding_range_passage(&least_sure->deciding_range, "the patch").text);
    table_put(answer_summary(answer), "trust", cell_text(trust.text));
}

static void put(const evaluation_t *evaluation, size_t index, answer_t *answer)
{
    const comparison_t *comparison = (const comparison_t *)evaluation->findings + index;
    const result_t *base = &comparison->results[SIDE_BASE];
    const result_t *patch = &comparison->results[SIDE_PATCH];

    table_add_row(answer);
    put_shared(evaluation, index, answer);
    table_put(answer, "base",
              cell_text(describe_side(&evaluation->question->sides[SIDE_BASE]).text));
    table_put(answer, "patch",
              cell_text(describe_side(&evaluation->question->sides[SIDE_PATCH]).text));
    table_put(answer, "tps_base", cell_number(base->metric[METRIC_TPS]));
    table_put(answer, "tps_patch", cell_number(patch->metric[METRIC_TPS]));
    put_gain(answer, comparison->gain);
    put_expectation(answer, comparison->gain);
    put_latency_gain(answer, &evaluation->patches[index], base, patch);
    table_put(answer, "helps", cell_flag(comparison->helps));
    table_put(answer, "bottleneck_base", cell_text(cause_name(base->bottleneck)));
    table_put(answer, "bottleneck_patch", cell_text(cause_name(patch->bottleneck)));
    table_put(answer, "headroom_base", cell_number(base->headroom));
    table_put(answer, "headroom_patch", cell_number(patch->headroom));
    put_basis(answer, &comparison->sensitivity);
    put_decided_by(answer, &comparison->deciding_range);

    put_verdict(table_named(answer, "verdict"), &evaluation->patches[index], comparison);
    if (index + 1 == evaluation->count)
        put_trust(evaluation, answer);
}

static bool answer_compare(question_t *question, answer_t *answer, failure_t *failure)
{
    static const method_t method = {16, 3, sizeof(comparison_t), study, put_shared, put};

    return evaluate(question, &method, answer, failure);
}

static const setting_t options[] = {FLAG_OPTION("stream"), {0}};

const goal_t compare_goal = {"WALSIM_COMPARE", options, .takes_axes = true, .ask = answer_compare};
