/* Patch against base, ready for a mail. */
#include "render/answer.h"

#include <math.h>

#include "api/columns.h"
#include "render/prose.h"
#include "render/results.h"

static const char *verdict(const scenario_t *patch, const comparison_t *comparison)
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

static const char *side_words(const answer_t *answer, int side)
{
    return *answer->sides[side].text != '\0' ? answer->sides[side].text : "as above";
}

bool print_comparisons(const output_t *out, const answer_t *answer, failure_t *failure)
{
    setting_list_t omitted = differing_settings(answer->scenarios, answer->count);
    const comparison_t *least_sure = answer->comparisons;
    output_table_t table = {0};

    for (size_t i = 0; i < answer->count; i++) {
        const comparison_t *comparison = &answer->comparisons[i];
        const result_t *results = comparison->results;
        const basis_t basis = comparison->sensitivity.basis;

        table_add_row(&table);
        put_compared(&table, answer, i);
        table_put(&table, NULL, "base TPS", cell_number(results[SIDE_BASE].metric[METRIC_TPS]));
        table_put(&table, NULL, "patch TPS", cell_number(results[SIDE_PATCH].metric[METRIC_TPS]));
        put_gain_range(&table, "gain", comparison->gain);
        table_put(&table, NULL, "expected", cell_gain(comparison->gain.expected));
        table_put(&table, NULL, "chance", chance_cell(comparison->gain.chance));
        if (scenario_has_rate(&answer->patches[i])) {
            table_put(&table, NULL, "base p99 ms",
                      cell_number(results[SIDE_BASE].metric[METRIC_LATENCY_P99_MS]));
            table_put(&table, NULL, "patch p99 ms",
                      cell_number(results[SIDE_PATCH].metric[METRIC_LATENCY_P99_MS]));
        }
        table_put(&table, NULL, "verdict", cell_text(verdict(&answer->patches[i], comparison)));
        if (basis > least_sure->sensitivity.basis ||
            (basis == least_sure->sensitivity.basis &&
             comparison->gain.regret > least_sure->gain.regret))
            least_sure = comparison;
    }
    for (size_t i = 0; i < answer->sided[SIDE_BASE].count; i++)
        setting_list_add(&omitted, answer->sided[SIDE_BASE].ids[i]);
    print_scenario(out, answer->scenarios, &omitted);
    print_paragraph(out, "Base: %s. Patch: %s.", side_words(answer, SIDE_BASE),
                    side_words(answer, SIDE_PATCH));
    print_gap(out);
    table_hide_if_wide(&table, "patch TPS");
    table_hide_if_wide(&table, "chance");
    table_hide_if_wide(&table, "verdict");
    table_hide_if_wide(&table, "expected");
    if (!print_table(out, &table, failure))
        return false;

    print_gap(out);
    if (scenario_int(answer->patches, SETTING_IDEAL) != IDEAL_NONE)
        print_paragraph(out,
                        "An ideal part costs nothing, so this gain is a ceiling: no real patch "
                        "to that part would reach it.");
    print_paragraph(out,
                    "These figures are simulated by walsim, not measured. " RANGE_LEGEND
                    " " EXPECTED_LEGEND
                    " The verdict is \"same\" unless that is a gain or a loss of more than "
                    "%.0f%%, and chance is that of gaining so much.",
                    100 * COST_OF_CHANGE);
    print_gap(out);
    print_paragraph(
        out, "%s%s%s", sensitivity_passage(&least_sure->sensitivity).text,
        gain_is_close(least_sure->gain)
            ? " Where the chance is near a half, only a benchmark of both sides settles it."
            : "",
        deciding_range_passage(&least_sure->deciding_range, "the patch").text);
    return true;
}
