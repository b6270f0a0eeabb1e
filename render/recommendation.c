#include "render/recommendation.h"

#include <math.h>

#include "render/prose.h"

#define GAIN_HEADING "vs 8"

enum {
    BAR_WIDTH = 10,
    MOST_WAITS = 3,
    SENTENCE_SIZE = 1024,
};

_Static_assert(STOCK_LOCKS == 8, "GAIN_HEADING names the stock count");

/* The other settings that were searched, as the candidate has them. */
static void put_searched(output_table_t *table, const answer_t *answer,
                         const candidate_t *candidate)
{
    const scenario_t scenario = candidate_scenario(answer->scenario, candidate);

    for (size_t i = 0; answer->searched != NULL && i < answer->searched->count; i++) {
        const char *name = setting(answer->searched->ids[i])->name;
        table_put(table, name, name, cell_setting(&scenario, answer->searched->ids[i]));
    }
}

/* For people. Only a fit gives chances. */
static void put_chance(output_table_t *table, const answer_t *answer, int index)
{
    if (!isnan(answer->chances->near_best[index]))
        table_put(table, NULL, "chance", cell_share(answer->chances->near_best[index]));
}

void put_candidate(output_table_t *table, const answer_t *answer, int index,
                   const setting_list_t *shown)
{
    const recommendation_t *recommendation = answer->recommendation;
    const candidate_t *candidate = &recommendation->candidates[index];
    const scenario_t scenario = candidate_scenario(answer->scenario, candidate);
    const bool chosen = index == recommendation->chosen;

    table_add_row(table);
    put_scenario(table, &scenario, shown);
    put_searched(table, answer, candidate);
    table_put(table, "locks", NULL, cell_exact(candidate->locks));
    put_result(table, &candidate->result);
    table_put(table, "tps_stock", NULL, cell_number(recommendation->stock_tps));
    table_put(table, "gain", NULL, cell_gain(candidate->gain));
    table_put(table, "chance_near_best", NULL, cell_share(answer->chances->near_best[index]));
    table_put(table, "tied", NULL, cell_flag(candidate->tied));
    table_put(table, "recommended", NULL, cell_flag(chosen));
    table_put(table, "advice", NULL, cell_text(chosen ? recommendation->advice : NULL));

    table_put(table, NULL, "locks", cell_exact(candidate->locks));
    put_throughput(table, &candidate->result);
    table_put(table, NULL, GAIN_HEADING, cell_gain(candidate->gain));
    put_chance(table, answer, index);
    put_diagnosis(table, &candidate->result, 1);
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

static bool print_candidates(format_t format, const answer_t *answer, failure_t *failure)
{
    const recommendation_t *recommendation = answer->recommendation;
    wait_event_t waits[MOST_WAITS];
    const int wait_count = choose_waits(recommendation, waits);
    output_table_t table = {0};

    for (int i = 0; i < recommendation->count; i++) {
        const candidate_t *candidate = &recommendation->candidates[i];
        const double *metric = candidate->result.metric;
        table_add_row(&table);
        table_put(&table, "mark", "", cell_text(mark(recommendation, i)));
        table_put(&table, NULL, "locks", cell_exact(candidate->locks));
        put_searched(&table, answer, candidate);
        put_throughput(&table, &candidate->result);
        table_put(&table, "bar", "", cell_bar(metric[METRIC_TPS], BAR_WIDTH));
        table_put(&table, NULL, GAIN_HEADING,
                  cell_gain(candidate->locks == STOCK_LOCKS && candidate->gain == 0
                                ? NAN
                                : candidate->gain));
        put_chance(&table, answer, i);
        for (int j = 0; j < wait_count; j++)
            table_put(&table, NULL, wait_label(waits[j]).text,
                      cell_share(metric[metric_of_wait(waits[j])]));
    }
    table_scale_bars(&table);
    for (int j = wait_count - 1; j > 0; j--)
        table_hide_if_wide(&table, wait_label(waits[j]).text);

    const bool printed = table_print(&table, format, stdout, failure);
    table_free(&table);
    return printed;
}

/* Such as "Bottleneck: insertion-locks at 1 to 4 locks, cpu at 8 to 128." */
static void print_bottlenecks(format_t format, const recommendation_t *recommendation)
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
    print_paragraph(format, "Bottleneck: %s.", sentence);
}

bool print_answer(format_t format, const answer_t *answer, failure_t *failure)
{
    print_scenario(format, answer->scenario, &(setting_list_t){{SETTING_LOCKS}, 1});
    print_gap(format);
    if (!print_candidates(format, answer, failure))
        return false;
    print_gap(format);
    print_paragraph(
        format,
        "* is recommended, = ties with the best. low to high is the 95%% interval%s. Waits are "
        "shares of backends.",
        isnan(answer->chances->near_best[0])
            ? ""
            : ", the fit's uncertainty included. chance is that of being within 2% of the best");
    if (answer->recommendation->candidates[answer->recommendation->count - 1].crashes)
        print_paragraph(format, "! would crash a real server.");
    print_gap(format);
    print_bottlenecks(format, answer->recommendation);
    print_gap(format);
    print_paragraph(format, "%s", answer->recommendation->advice);
    return true;
}
