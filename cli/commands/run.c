#include <math.h>

#include "cli/scenarios.h"
#include "cli/simulate.h"
#include "render/prose.h"
#include "sim/trace/process_state.h"

enum {
    BAR_WIDTH = 30
};

static void print_headline(format_t format, const result_t *result)
{
    print_paragraph(format, "%s. The limit is %s (%s).", spell_throughput(result).text,
                    cause_phrase(result->bottleneck), cause_name(result->bottleneck));
}

static bool print_figures(call_t *call, const result_t *result, failure_t *failure)
{
    static const struct {
        metric_t metric;
        const char *label;
    } figures[] = {
        {METRIC_LATENCY_MS, "latency, ms"},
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
        table_put(&table, NULL, "mean", cell_number(result->metric[figures[i].metric]));
    }
    return call_print_table(call, &table, failure);
}

static void put_share(output_table_t *table, const char *label, double share)
{
    table_add_row(table);
    table_put(table, NULL, "wait event", cell_text(label));
    table_put(table, NULL, "backends", cell_share(share));
    table_put(table, NULL, "", cell_bar(share, BAR_WIDTH));
}

static bool print_waits(call_t *call, const result_t *result, failure_t *failure)
{
    wait_event_t events[WAIT_EVENT_COUNT];
    int count = rank_waits(result, events, WAIT_EVENT_COUNT - 1);
    output_table_t table = {0};
    double running = 1;

    events[count++] = WAIT_CLIENT_READ;
    for (int i = 0; i < count; i++)
        put_share(&table, wait_event_label(events[i]).text,
                  result->metric[metric_of_wait(events[i])]);
    for (metric_t metric = METRIC_FIRST_WAIT; metric < METRIC_COUNT; metric++)
        running -= result->metric[metric];
    put_share(&table, "none: running or runnable", running);
    return call_print_table(call, &table, failure);
}

static void print_rates(format_t format, const result_t *result)
{
    const double *metric = result->metric;

    if (!isnan(metric[METRIC_DATA_MB_PER_S]))
        print_paragraph(format, "Rows come in at %s MB/s, and WAL at %s MB/s.",
                        cell_for_people(cell_number(metric[METRIC_DATA_MB_PER_S])).text,
                        cell_for_people(cell_number(metric[METRIC_WAL_MB_PER_S])).text);
    if (!isnan(metric[METRIC_STALL_US]))
        print_paragraph(format, "Taking and releasing all the insertion locks lasts %s us.",
                        cell_for_people(cell_number(metric[METRIC_STALL_US])).text);
}

static bool print_for_people(call_t *call, const scenario_t *scenario, const result_t *result,
                             failure_t *failure)
{
    print_scenario(call->format, scenario, NULL);
    print_gap(call->format);
    print_headline(call->format, result);
    print_gap(call->format);
    if (!print_figures(call, result, failure))
        return false;
    print_gap(call->format);
    if (!print_waits(call, result, failure))
        return false;
    print_gap(call->format);
    print_paragraph(call->format, "The CPUs are %s busy.",
                    cell_for_people(cell_share(result->metric[METRIC_CPU_BUSY])).text);
    print_rates(call->format, result);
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

static bool print_accesses(call_t *call, const result_t *result, failure_t *failure)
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
    return call_print_table(call, &table, failure);
}

static bool run(call_t *call, failure_t *failure)
{
    scenario_t scenario;
    result_t result;
    output_table_t table = {0};

    if (!call_scenario(call, NULL, &scenario, failure) ||
        !call_simulate(call, &scenario, 1, &result, failure))
        return false;
    if (call_flag(call, "accesses"))
        return print_accesses(call, &result, failure);
    if (format_is_for_people(call->format))
        return print_for_people(call, &scenario, &result, failure);

    table_add_row(&table);
    put_scenario(&table, &scenario, NULL);
    put_result(&table, &result);
    return call_print_table(call, &table, failure);
}

static const option_t options[] = {
    {.name = "accesses", .help = "Print instead how often a transaction makes each shared access"},
    {0},
};

const command_t run_command = {
    .name = "run",
    .summary = "Simulate one scenario",
    .usage = "[OPTION]...",
    .description = "Prints the throughput with its 95% interval, what limits it, the WAL counters "
                   "for one transaction, and the share of backends in each wait event.",
    .examples = "walsim run --machine 2x16x2 --workload tpcb --clients 128 --locks 32\n"
                "walsim run --scenario postgresql.conf --format json",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .run = run,
};
