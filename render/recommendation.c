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

static void put_prospect(output_table_t *table, const candidate_t *candidate)
{
    put_gain_range(table, GAIN_HEADING,
                   candidate->effect.is_none ? (gain_t){NAN, NAN, NAN} : candidate->gain);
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
        const scenario_t scenario = candidate_scenario(&answer->scenarios[index], candidate);
        const double *metric = candidate->result.metric;
        table_add_row(&table);
        table_put(&table, "mark", "", cell_text(mark(recommendation, i)));
        table_put(&table, NULL, "locks", cell_exact(candidate->locks));
        put_settings(&table, &scenario, &answer->searched);
        table_put(&table, NULL, "TPS", cell_number(metric[METRIC_TPS]));
        table_put(&table, "bar", "", cell_bar(metric[METRIC_TPS], BAR_WIDTH));
        put_prospect(&table, candidate);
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
        out, "* is recommended. " RANGE_LEGEND
             " chance is that of being within 2%% of the best. Waits are shares of backends.");
    if (recommendation->candidates[recommendation->count - 1].crashes)
        print_paragraph(out, "! would crash a real server.");
    print_gap(out);
    print_bottlenecks(out, recommendation);
    print_gap(out);
    print_paragraph(out, "%s", grounds_passage(&recommendation->grounds).text);
    print_gap(out);
    print_paragraph(out, "%s", recommendation->advice);
    return true;
}

static bool print_summary(const output_t *out, const answer_t *answer, failure_t *failure)
{
    grounds_t grounds = answer->recommendations->grounds; /* of the least sure answer */
    double widest = 0;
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
        table_put(&table, NULL, "TPS", cell_number(chosen->result.metric[METRIC_TPS]));
        put_prospect(&table, chosen);
        put_diagnosis(&table, &chosen->result, 1);
        if (recommendation->setting.exists)
            table_put(&table, NULL, "try first",
                      cell_text(setting(recommendation->setting.id)->name));
        if (recommendation->long_run.exists && recommendation->long_run.value != chosen->locks)
            table_put(&table, NULL, "long run", cell_exact(recommendation->long_run.value));
        if (recommendation->grounds.basis > grounds.basis ||
            chosen->gain.high - chosen->gain.low > widest) {
            grounds =
                recommendation->grounds.basis >= grounds.basis ? recommendation->grounds : grounds;
            widest = chosen->gain.high - chosen->gain.low;
        }
    }
    setting_list_add(&omitted, SETTING_LOCKS);
    for (size_t i = 0; i < answer->columns.count; i++)
        setting_list_add(&omitted, answer->columns.ids[i]);
    print_scenario(out, answer->scenarios, &omitted);
    print_gap(out);
    table_hide_if_wide(&table, "main wait");
    if (!print_table(out, &table, failure))
        return false;
    print_gap(out);
    print_paragraph(out, RANGE_LEGEND " %s", grounds_passage(&grounds).text);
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
