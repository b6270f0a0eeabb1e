/* How predicted throughput is shown. */
#include <math.h>

#include "render/answer.h"
#include "sim/trace/process_state.h"

enum {
    BAR_WIDTH = 30,
    ROW_BAR_WIDTH = 10,
};

static void print_headline(const output_t *out, const result_t *result)
{
    if (result->basis == BASIS_POOR_FIT)
        print_paragraph(out, "%s, in a simulation that is contradicted.",
                        spell_throughput(result).text);
    else
        print_paragraph(out, "%s. The limit is %s (%s).%s", spell_throughput(result).text,
                        cause_phrase(result->bottleneck), cause_name(result->bottleneck),
                        headroom_passage(result).text);
}

static bool print_figures(const output_t *out, const result_t *result, failure_t *failure)
{
    static const struct {
        metric_t metric;
        const char *label;
    } figures[] = {
        {METRIC_LATENCY_MS, "latency, ms"},
        {METRIC_LATENCY_P99_MS, "latency, 99th percentile, ms"},
        {METRIC_WAL_RECORDS_PER_TXN, "WAL records"},
        {METRIC_WAL_BYTES_PER_TXN, "WAL bytes"},
        {METRIC_WAL_BUFFERS_FULL_PER_TXN, "wal_buffers_full"},
        {METRIC_SWITCHES_PER_TXN, "context switches"},
        {METRIC_SCAN_US_PER_TXN, "scanning the insertion locks, us"},
        {METRIC_SCAN_READ_US_PER_TXN, "of which reading them, us"},
    };
    output_table_t table = {0};

    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        table_add_row(&table);
        table_put(&table, NULL, "per transaction", cell_text(figures[i].label));
        table_put(&table, NULL, "figure", cell_number(result->metric[figures[i].metric]));
    }
    return print_table(out, &table, failure);
}

static void put_share(output_table_t *table, const char *label, double share)
{
    table_add_row(table);
    table_put(table, NULL, "wait event", cell_text(label));
    table_put(table, NULL, "backends", cell_share(share));
    table_put(table, NULL, "", cell_bar(share, BAR_WIDTH));
}

static bool print_waits(const output_t *out, const result_t *result, failure_t *failure)
{
    wait_event_t events[WAIT_EVENT_COUNT];
    int count = rank_waits(result, events, WAIT_EVENT_COUNT - 1);
    output_table_t table = {0};
    double running = 1;

    events[count++] = WAIT_CLIENT_READ;
    for (int i = 0; i < count; i++)
        put_share(&table, wait_event_label(events[i]), result->metric[metric_of_wait(events[i])]);
    for (metric_t metric = METRIC_FIRST_WAIT; metric < METRIC_COUNT; metric++)
        running -= result->metric[metric];
    put_share(&table, "none: running or runnable", running);
    return print_table(out, &table, failure);
}

static void print_rates(const output_t *out, const result_t *result)
{
    const double *metric = result->metric;

    if (!isnan(metric[METRIC_DATA_MB_PER_S]))
        print_paragraph(out, "Rows come in at %s MB/s, and WAL at %s MB/s.",
                        cell_for_people(cell_number(metric[METRIC_DATA_MB_PER_S])).text,
                        cell_for_people(cell_number(metric[METRIC_WAL_MB_PER_S])).text);
    if (!isnan(metric[METRIC_STALL_US]))
        print_paragraph(out, "Taking and releasing all the insertion locks lasts %s us.",
                        cell_for_people(cell_number(metric[METRIC_STALL_US])).text);
}

bool print_result(const output_t *out, const scenario_t *scenario, const result_t *result,
                  failure_t *failure)
{
    print_scenario(out, scenario, NULL);
    print_gap(out);
    print_headline(out, result);
    print_gap(out);
    if (!print_figures(out, result, failure))
        return false;
    print_gap(out);
    if (!print_waits(out, result, failure))
        return false;
    print_gap(out);
    print_paragraph(out, "The CPUs are %s busy.",
                    cell_for_people(cell_share(result->metric[METRIC_CPU_BUSY])).text);
    print_rates(out, result);
    return true;
}

static void put_access(output_table_t *table, const char *name, double count)
{
    if (!(count > 0))
        return;
    table_add_row(table);
    table_put(table, "access", "access", cell_text(name));
    table_put(table, "per_txn", "per transaction", cell_number(count));
}

bool print_accesses(const output_t *out, const result_t *result, failure_t *failure)
{
    output_table_t table = {0};

    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        for (int shared = 0; shared <= 1; shared++) {
            char name[64];

            snprintf(name, sizeof name, "%s %s", wait_event_name(event),
                     shared ? "shared" : "exclusive");
            put_access(&table, name, result->accesses[access_of_lock(event, shared)]);
        }
#define X(id, name) put_access(&table, name, result->accesses[ACCESS_##id]);
    CALLS(X)
#undef X
    return print_table(out, &table, failure);
}

/* People see the columns in which rows differ, and what all rows share once, above the table. */
bool print_results(const output_t *out, const answer_t *answer, bool bars, failure_t *failure)
{
    const setting_list_t differing = differing_settings(answer->scenarios, answer->count);
    setting_list_t shown = {0};
    output_table_t table = {0};

    for (size_t i = 0; i < answer->columns.count; i++)
        if (setting_list_has(&differing, answer->columns.ids[i]))
            setting_list_add(&shown, answer->columns.ids[i]);
    for (const size_t *index = answer->of; index < answer->of + answer->asked; index++) {
        const result_t *result = &answer->results[*index];

        table_add_row(&table);
        put_settings(&table, &answer->scenarios[*index], &shown);
        put_throughput(&table, result);
        if (scenario_has_rate(&answer->scenarios[*index]))
            table_put(&table, NULL, "p99 ms", cell_number(result->metric[METRIC_LATENCY_P99_MS]));
        if (!isnan(result->headroom))
            table_put(&table, NULL, "headroom", cell_fixed(result->headroom, 2));
        if (bars)
            table_put(&table, NULL, "", cell_bar(result->metric[METRIC_TPS], ROW_BAR_WIDTH));
        put_diagnosis(&table, result, 1);
    }
    table_scale_bars(&table);
    table_hide_if_wide(&table, "");
    table_hide_if_wide(&table, "main wait");
    print_scenario(out, answer->scenarios, &differing);
    print_gap(out);
    return print_table(out, &table, failure);
}
