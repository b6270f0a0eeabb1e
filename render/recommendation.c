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

/* Only a fit gives chances. */
static void put_chance(output_table_t *table, const candidate_t *candidate)
{
    if (!isnan(candidate->near_best))
        table_put(table, NULL, "chance", cell_share(candidate->near_best));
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
    if (recommendation->candidates[index].crashes)
        return "!";
    return recommendation->candidates[index].tied ? "=" : "";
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
        const scenario_t scenario = candidate_scenario(&answer->scenarios[index], candidate);
        const double *metric = candidate->result.metric;
        table_add_row(&table);
        table_put(&table, "mark", "", cell_text(mark(recommendation, i)));
        table_put(&table, NULL, "locks", cell_exact(candidate->locks));
        put_settings(&table, &scenario, &answer->searched);
        put_throughput(&table, &candidate->result);
        table_put(&table, "bar", "", cell_bar(metric[METRIC_TPS], BAR_WIDTH));
        table_put(&table, NULL, GAIN_HEADING,
                  cell_gain(candidate->locks == STOCK_LOCKS && candidate->gain == 0
                                ? NAN
                                : candidate->gain));
        put_chance(&table, candidate);
        for (int j = 0; j < wait_count; j++)
            table_put(&table, NULL, wait_label(waits[j]).text,
                      cell_share(metric[metric_of_wait(waits[j])]));
    }
    table_scale_bars(&table);
    for (int j = wait_count - 1; j > 0; j--)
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
    print_paragraph(
        out,
        "* is recommended, = ties with the best. low to high is the 95%% interval%s. Waits are "
        "shares of backends.",
        isnan(recommendation->candidates->near_best)
            ? ""
            : ", the fit's uncertainty included. chance is that of being within 2% of the best");
    if (recommendation->candidates[recommendation->count - 1].crashes)
        print_paragraph(out, "! would crash a real server.");
    print_gap(out);
    print_bottlenecks(out, recommendation);
    print_gap(out);
    print_paragraph(out, "%s", recommendation->advice);
    return true;
}

static bool print_summary(const output_t *out, const answer_t *answer, failure_t *failure)
{
    setting_list_t omitted = differing_settings(answer->scenarios, answer->count);
    output_table_t table = {0};

    for (const size_t *index = answer->of; index < answer->of + answer->asked; index++) {
        const recommendation_t *recommendation = &answer->recommendations[*index];
        const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
        const scenario_t scenario = candidate_scenario(&answer->scenarios[*index], chosen);

        table_add_row(&table);
        put_settings(&table, &scenario, &answer->columns);
        put_settings(&table, &scenario, &answer->searched);
        table_put(&table, NULL, "locks", cell_exact(chosen->locks));
        put_throughput(&table, &chosen->result);
        table_put(&table, NULL, GAIN_HEADING, cell_gain(chosen->gain));
        put_chance(&table, chosen);
        put_diagnosis(&table, &chosen->result, 1);
    }
    setting_list_add(&omitted, SETTING_LOCKS);
    for (size_t i = 0; i < answer->columns.count; i++)
        setting_list_add(&omitted, answer->columns.ids[i]);
    print_scenario(out, answer->scenarios, &omitted);
    print_gap(out);
    table_hide_if_wide(&table, "main wait");
    return print_table(out, &table, failure);
}

bool print_recommendations(const output_t *out, const answer_t *answer, failure_t *failure)
{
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
