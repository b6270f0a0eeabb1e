/* How a recommendation is shown. */
#include <math.h>

#include "render/answer.h"

#define GAIN_HEADING "vs 8"

enum {
    BAR_WIDTH = 10,
    MOST_WAITS = 3,
    SENTENCE_SIZE = 1024,
};

_Static_assert(STOCK_LOCKS == 8, "GAIN_HEADING names the stock count");

/* The server as it is has no gain over itself. */
static gain_t shown_gain(const candidate_t *candidate)
{
    return candidate->is_present ? (gain_t){NAN, NAN, NAN, NAN, NAN, NAN} : candidate->gain;
}

/* The waits that are largest at any count. */
static int choose_waits(const recommendation_t *recommendation, wait_event_t *events)
{
    result_t peaks = {0};
    for (int i = 0; i < recommendation->count; i++)
        raise_peak_waits(&peaks, &recommendation->candidates[i].result);
    return rank_waits(&peaks, events, MOST_WAITS);
}

static const char *mark(const recommendation_t *recommendation, int index)
{
    if (index == recommendation->chosen)
        return "*";
    return recommendation->candidates[index].crashes ? "!" : "";
}

static bool print_candidates(const output_t *out, const answer_t *answer, size_t index,
                             failure_t *failure)
{
    const recommendation_t *recommendation = &answer->recommendations[index];
    wait_event_t waits[MOST_WAITS];
    const int wait_count = choose_waits(recommendation, waits);
    output_table_t table = {0};

    for (int i = 0; i < recommendation->count; i++) {
        const candidate_t *candidate = &recommendation->candidates[i];
        const double *metric = candidate->result.metric;
        table_add_row(&table);
        table_put(&table, "mark", "", cell_text(mark(recommendation, i)));
        table_put(&table, NULL, "locks", cell_exact(candidate->locks));
        put_settings(&table, &candidate->scenario, &answer->searched);
        table_put(&table, NULL, "TPS", cell_number(metric[METRIC_TPS]));
        table_put(&table, "bar", "", cell_bar(metric[METRIC_TPS], BAR_WIDTH));
        put_gain_range(&table, GAIN_HEADING, shown_gain(candidate));
        table_put(&table, NULL, "expected", cell_gain(shown_gain(candidate).expected));
        table_put(&table, NULL, "chance", chance_cell(shown_gain(candidate).chance));
        if (scenario_has_rate(&candidate->scenario))
            table_put(&table, NULL, "p99 ms", cell_number(metric[METRIC_LATENCY_P99_MS]));
        for (int j = 0; j < wait_count; j++)
            table_put(&table, NULL, wait_label(waits[j]).text,
                      cell_share(metric[metric_of_wait(waits[j])]));
    }
    table_scale_bars(&table);
    for (int j = wait_count - 1; j >= 0; j--)
        table_hide_if_wide(&table, wait_label(waits[j]).text);
    return print_table(out, &table, failure);
}

/* Such as "Bottleneck: insertion-locks at 1 to 4 locks, cpu at 8 to 128." */
static void print_bottlenecks(const output_t *out, const recommendation_t *recommendation)
{
    const candidate_t *candidates = recommendation->candidates;
    char sentence[SENTENCE_SIZE] = "";
    int first = 0;

    for (int i = 0; i < recommendation->count; i++) {
        const cause_t cause = candidates[i].result.bottleneck;
        if (i + 1 < recommendation->count && candidates[i + 1].result.bottleneck == cause)
            continue;
        append_text(sentence, sizeof sentence, "%s%s at %d", first > 0 ? ", " : "",
                    cause_name(cause), candidates[first].locks);
        if (i > first)
            append_text(sentence, sizeof sentence, " to %d", candidates[i].locks);
        if (first == 0)
            append_text(sentence, sizeof sentence, " lock%s", candidates[i].locks > 1 ? "s" : "");
        first = i + 1;
    }
    print_paragraph(out, "Bottleneck: %s.", sentence);
}

static bool print_in_full(const output_t *out, const answer_t *answer, size_t index,
                          failure_t *failure)
{
    const recommendation_t *recommendation = &answer->recommendations[index];

    print_scenario(out, &answer->scenarios[index], &(setting_list_t){{SETTING_LOCKS}, 1});
    print_gap(out);
    if (!print_candidates(out, answer, index, failure))
        return false;
    print_gap(out);
    print_paragraph(out,
                    RANGE_LEGEND
                    " " EXPECTED_LEGEND
                    " Chance is that of gaining the %.0f%% that a rebuild is worth. * marks the "
                    "largest expected gain, if it is above that; of counts within %.0f%% of each "
                    "other, it marks the nearest to %d. Waits are shares of backends.",
                    100 * COST_OF_CHANGE, 100 * AS_GOOD, STOCK_LOCKS);
    if (recommendation->candidates[recommendation->count - 1].crashes)
        print_paragraph(out, "! would crash a real server.");
    print_gap(out);
    if (!is_conflict(&recommendation->conflict)) {
        print_bottlenecks(out, recommendation);
        print_gap(out);
    }
    print_paragraph(out, "%s", sensitivity_passage(&recommendation->sensitivity).text);
    print_gap(out);
    print_paragraph(out, "%s", advice_passage(recommendation).text);
    return true;
}

static bool print_summary(const output_t *out, const answer_t *answer, failure_t *failure)
{
    sensitivity_t worst_basis = {.model_share = NAN};
    const char *long_run = "";
    setting_list_t omitted = differing_settings(answer->scenarios, answer->count);
    output_table_t table = {0};

    for (const size_t *index = answer->of; index < answer->of + answer->asked; index++) {
        const recommendation_t *recommendation = &answer->recommendations[*index];
        const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];

        table_add_row(&table);
        put_settings(&table, &chosen->scenario, &answer->columns);
        put_settings(&table, &chosen->scenario, &answer->searched);
        table_put(&table, NULL, "locks", cell_exact(chosen->locks));
        table_put(&table, NULL, "TPS", cell_number(chosen->result.metric[METRIC_TPS]));
        put_gain_range(&table, GAIN_HEADING, shown_gain(chosen));
        table_put(&table, NULL, "expected",
                  cell_gain(chosen->is_present ? NAN : chosen->gain.expected));
        table_put(&table, NULL, "sure", chance_cell(recommendation_confidence(recommendation)));
        put_diagnosis(&table, &chosen->result, 1);
        if (*recommendation->setting.label.text != '\0')
            table_put(&table, NULL, "try first", cell_text(recommendation->setting.label.text));
        if (recommendation->deciding_range.range.high > 0)
            table_put(&table, NULL, "decided by",
                      cell_text(setting(recommendation->deciding_range.range.id)->name));
        if (recommendation->long_run_locks > 0 && recommendation->long_run_locks != chosen->locks) {
            table_put(&table, NULL, "long run", cell_exact(recommendation->long_run_locks));
            long_run = "Long run is the count for a server that keeps running, where that differs "
                       "from the benchmark's. ";
        }
        if (recommendation->sensitivity.basis > worst_basis.basis)
            worst_basis.basis = recommendation->sensitivity.basis;
    }
    setting_list_add(&omitted, SETTING_LOCKS);
    for (size_t i = 0; i < answer->columns.count; i++)
        setting_list_add(&omitted, answer->columns.ids[i]);
    print_scenario(out, answer->scenarios, &omitted);
    print_gap(out);
    table_hide_if_wide(&table, "main wait");
    table_hide_if_wide(&table, "TPS");
    if (!print_table(out, &table, failure))
        return false;
    print_gap(out);
    print_paragraph(
        out,
        RANGE_LEGEND
        " " EXPECTED_LEGEND " Sure is the chance that the choice is right: that the advised "
        "count gains the %.0f%% that a rebuild is worth or, where 8 stay, that the most "
        "promising other count does not. The bottleneck is that with the advised count. %s%s",
        100 * COST_OF_CHANGE, long_run, sensitivity_passage(&worst_basis).text);
    return true;
}

bool print_recommendations(const output_t *out, const answer_t *answer, failure_t *failure)
{
    if (answer->acrosses != NULL)
        return print_across(out, answer, failure);
    if (!answer->all && answer->columns.count > 0)
        return print_summary(out, answer, failure);
    for (size_t i = 0; i < answer->asked; i++) {
        if (i > 0)
            print_gap(out);
        if (!print_in_full(out, answer, answer->of[i], failure))
            return false;
    }
    return true;
}
