/* Patch against base, ready for a mail. */
#include "render/answer.h"

#include <math.h>

#include "api/columns.h"
#include "render/prose.h"
#include "render/results.h"

static const char *verdict(gain_t gain)
{
    if (gain.low > 0)
        return "gain";
    if (gain.high < 0)
        return "loss";
    return gain.low == gain.high ? "same" : "unsure";
}

static const char *side_words(const answer_t *answer, int side)
{
    return *answer->sides[side].text != '\0' ? answer->sides[side].text : "as above";
}

bool print_comparisons(const output_t *out, const answer_t *answer, failure_t *failure)
{
    setting_list_t omitted = differing_settings(answer->scenarios, answer->count);
    const effect_t *least_sure = &answer->comparisons->effect;
    output_table_t table = {0};

    for (size_t i = 0; i < answer->count; i++) {
        const comparison_t *comparison = &answer->comparisons[i];
        const effect_t *effect = &comparison->effect;

        table_add_row(&table);
        put_compared(&table, answer, i);
        table_put(&table, NULL, "base TPS",
                  cell_number(comparison->results[SIDE_BASE].metric[METRIC_TPS]));
        table_put(&table, NULL, "patch TPS",
                  cell_number(comparison->results[SIDE_PATCH].metric[METRIC_TPS]));
        put_gain_range(&table, "gain", comparison_gain(comparison));
        table_put(&table, NULL, "verdict", cell_text(verdict(comparison_gain(comparison))));
        if (effect->basis > least_sure->basis ||
            (effect->basis == least_sure->basis && effect->spread > least_sure->spread))
            least_sure = effect;
    }
    for (size_t i = 0; i < answer->sided[SIDE_BASE].count; i++)
        setting_list_add(&omitted, answer->sided[SIDE_BASE].ids[i]);
    print_scenario(out, answer->scenarios, &omitted);
    print_paragraph(out, "Base: %s. Patch: %s.", side_words(answer, SIDE_BASE),
                    side_words(answer, SIDE_PATCH));
    print_gap(out);
    table_hide_if_wide(&table, "verdict");
    table_hide_if_wide(&table, "patch TPS");
    if (!print_table(out, &table, failure))
        return false;

    const grounds_t grounds = grounds_of(least_sure, SHIPPED_MODEL_ERROR);
    print_gap(out);
    print_paragraph(out, "These figures are simulated by walsim, not measured. " RANGE_LEGEND " %s",
                    grounds_passage(&grounds).text);
    return true;
}
