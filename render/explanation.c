/* An explanation as a page of text. */
#include <math.h>

#include "render/answer.h"

enum {
    BAR_WIDTH = 16,
    HOLDERS_SHOWN = 5,
    LINES_SHOWN = 3,
    STEPS_SHOWN = 4,
    SENTENCE_SIZE = 512,
};

typedef struct {
    const output_t *out;
    const scenario_t *scenario;
    const explanation_t *explanation;
    const double *measured;
} page_t;

static spelling_t number(double value)
{
    return cell_for_people(cell_number(value));
}

/* What an administrator can do: for a server that keeps up, and with the settings of a live one. */
static void print_steps(const page_t *page)
{
    const explanation_t *explanation = page->explanation;
    const remedies_t *what_ifs = &explanation->what_ifs;
    int shown = 0;

    for (const remedy_t *each = what_ifs->list; each < what_ifs->list + what_ifs->count; each++) {
        const phrase_t statement = alter_system_phrase(each);
        const bool is_wanted =
            explanation->advice.keeps_up || (explanation->is_live && *statement.text != '\0');

        if (!is_wanted || !what_if_helps(explanation, each) || shown++ >= STEPS_SHOWN)
            continue;
        print_gap(page->out);
        if (explanation->advice.keeps_up)
            print_paragraph(page->out, "%s", latency_passage(explanation, each).text);
        else
            print_paragraph(page->out, "%s gains %s.%s", each->label.text,
                            gain_phrase(each->gain).text, how_to_passage(each).text);
        if (*statement.text != '\0')
            print_paragraph(page->out, "%s", statement.text);
    }
}

static void print_verdict(const page_t *page)
{
    const explanation_t *explanation = page->explanation;
    const result_t *result = &explanation->advice.result;
    const output_t *out = page->out;
    char aside[SENTENCE_SIZE] = "";

    if (!isnan(page->measured[METRIC_TPS]))
        append_text(aside, sizeof aside, ", where %s were measured",
                    number(page->measured[METRIC_TPS]).text);
    print_scenario(out, page->scenario, NULL);
    print_gap(out);
    print_paragraph(out, "%s%s. %s", spell_throughput(result).text, aside,
                    limit_passage(explanation).text);
    print_gap(out);
    print_paragraph(out, "%s", locks_passage(&explanation->advice).text);
    print_gap(out);
    print_paragraph(out, "%s", remedy_passage(explanation).text);
    print_steps(page);
}

static bool print_apart(const page_t *page, output_table_t *table, failure_t *failure)
{
    if (table->row_count == 0)
        return true;
    print_gap(page->out);
    return print_table(page->out, table, failure);
}

static void put_what_if(output_table_t *table, const remedy_t *what_if)
{
    table_put(table, NULL, "what if", cell_text(what_if->label.text));
    table_put(table, NULL, "TPS", cell_number(what_if->result.metric[METRIC_TPS]));
    put_gain_range(table, "gain", what_if->gain);
    table_put(table, NULL, "expected", cell_gain(what_if->gain.expected));
    table_put(table, NULL, "takes", cell_text(effort_name(what_if->id)));
    table_put(table, NULL, "limit then", cell_text(cause_name(what_if->result.bottleneck)));
}

static void put_latencies(output_table_t *table, const char *label, const scenario_t *scenario,
                          const result_t *result)
{
    table_add_row(table);
    table_put(table, NULL, "what if", cell_text(label));
    table_put(table, NULL, "mean ms", cell_number(response_ms(scenario, result)));
    if (scenario_has_rate(scenario))
        table_put(table, NULL, "p99 ms", cell_number(result->metric[METRIC_LATENCY_P99_MS]));
    table_put(table, NULL, "headroom", cell_fixed(result->headroom, 1));
}

static bool print_latencies(const page_t *page, failure_t *failure)
{
    const remedies_t *what_ifs = &page->explanation->what_ifs;
    output_table_t table = {0};

    put_latencies(&table, "nothing changes", &page->explanation->advice.present,
                  &page->explanation->advice.result);
    for (const remedy_t *each = what_ifs->list; each < what_ifs->list + what_ifs->count; each++) {
        put_latencies(&table, each->label.text, &each->scenario, &each->result);
        table_put(&table, NULL, "takes", cell_text(step_phrase(each)));
    }
    if (!print_apart(page, &table, failure))
        return false;
    print_gap(page->out);
    print_paragraph(page->out,
                    "Headroom is the server's capacity over its load. These figures have "
                    "no ranges: differences of less than a tenth may be noise.");
    return true;
}

static bool print_what_ifs(const page_t *page, failure_t *failure)
{
    const int decisive = page->explanation->decisive;
    output_table_t table = {0};

    if (page->explanation->advice.keeps_up)
        return print_latencies(page, failure);
    for (int i = 0; i < page->explanation->what_ifs.count; i++) {
        table_add_row(&table);
        put_what_if(&table, &page->explanation->what_ifs.list[i]);
    }
    table_hide_if_wide(&table, "TPS");
    if (!print_apart(page, &table, failure))
        return false;
    print_gap(page->out);
    if (is_conflict(&page->explanation->advice.conflict))
        print_paragraph(page->out, "These gains are those of the simulated server alone.");
    else if (decisive != NO_CANDIDATE)
        print_paragraph(page->out,
                        RANGE_LEGEND " " EXPECTED_LEGEND
                                     " The gain that matters most here is that of %s. %s",
                        page->explanation->what_ifs.list[decisive].label.text,
                        sensitivity_passage(&page->explanation->sensitivities[decisive]).text);
    return true;
}

static double measured_share(const page_t *page, wait_event_t event)
{
    return event != WAIT_NONE ? page->measured[metric_of_wait(event)] : NAN;
}

static bool measured_has_waits(const double *measured)
{
    for (metric_t metric = METRIC_FIRST_WAIT; metric < METRIC_COUNT; metric++)
        if (!isnan(measured[metric]))
            return true;
    return false;
}

/* The share of backends that pg_stat_activity would show with this wait event, or with none. */
static double shown_share(const profile_t *profile, wait_event_t event)
{
    double share = 0;
    for (part_t part = 0; part < PART_COUNT; part++)
        if (part_wait(part) == event)
            share += profile->time[part];
    return share;
}

static void put_time(output_table_t *table, const char *indent, const char *label, double share)
{
    char text[sizeof(spelling_t)] = "";

    append_text(text, sizeof text, "%s%s", indent, label);
    table_add_row(table);
    table_put(table, NULL, "where backends' time goes", cell_text(text));
    table_put(table, NULL, "share", cell_share(share));
}

static void put_detail(output_table_t *table, const char *label, double share)
{
    if (share >= SMALLEST_SHARE)
        put_time(table, "- ", label, share);
}

/* A wait event, and under it what pg_stat_activity cannot tell apart. */
static void put_event(output_table_t *table, const page_t *page, wait_event_t event)
{
    const profile_t *profile = &page->explanation->profile;
    const double share = shown_share(profile, event);
    double woken = 0;

    put_time(table, "", event == WAIT_NONE ? "no wait event" : wait_event_label(event), share);
    if (measured_has_waits(page->measured))
        table_put(table, NULL, "measured", cell_share(measured_share(page, event)));
    table_put(table, NULL, "", cell_bar(share, BAR_WIDTH));

    if (event == WAIT_WAL_INSERT && share >= SMALLEST_SHARE) {
        put_time(table, "- ", "inserters", profile->time[part_of_wait(event)]);
        put_time(table, "- ", "scanners, before a write", profile->time[PART_SCANNERS]);
    }
    for (part_t part = 0; part < PART_COUNT; part++) {
        if (part_wait(part) == event && event == WAIT_NONE)
            put_detail(table, part_label(part).text, profile->time[part]);
        else if (part_wait(part) == event)
            woken += profile->woken[part];
    }
    put_detail(table, "woken, waiting for a CPU", woken);
}

static bool print_time(const page_t *page, failure_t *failure)
{
    const profile_t *profile = &page->explanation->profile;
    bool done[WAIT_EVENT_COUNT] = {false};
    output_table_t table = {0};

    for (int rank = 0; rank < WAIT_EVENT_COUNT; rank++) {
        wait_event_t largest = WAIT_EVENT_COUNT;
        for (wait_event_t event = 0; event < WAIT_EVENT_COUNT; event++)
            if (!done[event] && (largest == WAIT_EVENT_COUNT ||
                                 shown_share(profile, event) > shown_share(profile, largest)))
                largest = event;
        done[largest] = true;
        if (shown_share(profile, largest) >= SMALLEST_SHARE ||
            measured_share(page, largest) >= SMALLEST_SHARE)
            put_event(&table, page, largest);
    }
    return print_apart(page, &table, failure);
}

static bool print_holders(const page_t *page, failure_t *failure)
{
    const profile_t *profile = &page->explanation->profile;
    output_table_t table = {0};

    if (shown_share(profile, WAIT_WAL_INSERT) < SMALLEST_SHARE)
        return true;
    for (int i = 0; i < profile->holder_count && i < HOLDERS_SHOWN; i++) {
        if (profile->holders[i].share < SMALLEST_SHARE)
            break;
        table_add_row(&table);
        table_put(&table, NULL, "an insertion lock's holder, while others wait",
                  cell_text(profile->holders[i].doing.text));
        table_put(&table, NULL, "share", cell_share(profile->holders[i].share));
    }
    return print_apart(page, &table, failure);
}

static bool print_lines(const page_t *page, failure_t *failure)
{
    const profile_t *profile = &page->explanation->profile;
    output_table_t table = {0};

    for (int i = 0; i < profile->line_count && i < LINES_SHOWN; i++) {
        const hot_line_t *line = &profile->lines[i];
        table_add_row(&table);
        table_put(&table, NULL, "hottest cache lines", cell_text(line->name));
        table_put(&table, NULL, "lines", cell_exact(line->lines > 0 ? (double)line->lines : NAN));
        table_put(&table, NULL, "moves/txn", cell_number(line->transfers_per_txn));
        table_put(&table, NULL, "stall us/txn", cell_number(line->stall_us_per_txn));
        table_put(&table, NULL, "busiest line", cell_share(line->busy));
    }
    return print_apart(page, &table, failure);
}

static void print_closing_figures(const page_t *page)
{
    const profile_t *profile = &page->explanation->profile;
    const double mean = page->explanation->advice.result.metric[METRIC_LATENCY_MS];
    char text[SENTENCE_SIZE] = "";

    if (!isnan(mean))
        append_text(text, sizeof text, "Latency in ms: mean %s", number(mean).text);
    for (int i = 0; !isnan(mean) && i < PROFILE_PERCENTILES; i++)
        if (!isnan(profile->latency[i].milliseconds))
            append_text(
                text, sizeof text, ", p%s %s",
                cell_for_people(cell_exact(round(1000 * profile->latency[i].fraction) / 10)).text,
                number(profile->latency[i].milliseconds).text);
    print_gap(page->out);
    print_paragraph(page->out, "%s%sInsertion locks held on average: %s of %d.", text,
                    *text != '\0' ? ". " : "",
                    cell_for_people(cell_fixed(profile->locks_held, 1)).text,
                    scenario_int(page->scenario, SETTING_LOCKS));
}

bool print_explanation(const output_t *out, const scenario_t *scenario,
                       const explanation_t *explanation, const evidence_t *evidence,
                       failure_t *failure)
{
    const page_t page = {out, scenario, explanation, evidence->metric};

    print_verdict(&page);
    if (measured_profile_exists(&evidence->profile) &&
        !print_profiles(out, &explanation->profile, &evidence->profile, failure))
        return false;
    if (!print_what_ifs(&page, failure) || !print_time(&page, failure) ||
        !print_holders(&page, failure) || !print_lines(&page, failure))
        return false;
    print_closing_figures(&page);
    return true;
}
