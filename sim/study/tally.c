/* Collects the server's and the machine's counters, and converts them into metrics. */
#include "sim/study/tally.h"

#include <math.h>
#include <string.h>

/*
 * Adds up the clients' lag. A client counts the whole wait for its next transaction as idle time
 * when the wait begins, so the part that lies in the future is subtracted here.
 */
static void count_schedules(const server_t *server, tally_t *tally)
{
    for (int i = 0; i < server->config.clients && server->config.arrival_gap > 0; i++) {
        const double behind = tally->time - (double)server->procs[i].counters.due;

        tally->unasked += fmin(0, behind);
        tally->lag += fmax(0, behind);
    }
}

tally_t tally_so_far(const simulation_t *simulation)
{
    const proc_counters_t counters = server_counters(simulation->server);

    tally_t tally = {
        .time = (double)simulated_time(simulation->machine),
        .transactions = counters.transactions,
        .wal_records = counters.wal_records,
        .wal_bytes = counters.wal_bytes,
        .image_bytes = counters.image_bytes,
        .round_trips = (double)counters.round_trips,
        .wal_buffers_full = (double)counters.wal_buffers_full,
        .finished = counters.finished,
        .latency = counters.latency,
        .unasked = counters.unasked,
        .stalls = (double)counters.stalls,
        .stall_time = (double)counters.stall_time,
        .accounts = simulated_accounts(simulation->machine),
    };

    for (access_t access = 0; access < ACCESS_COUNT; access++)
        tally.accesses[access] = (double)counters.accesses[access];
    count_schedules(simulation->server, &tally);
    return tally;
}

/*
 * A transaction that is still open counts with its present age. The difference of two tallies then
 * includes all the time that clients waited in between, even for a starved transaction.
 */
tally_t tally_in_full(const simulation_t *simulation)
{
    const server_t *server = simulation->server;
    tally_t tally = tally_so_far(simulation);

    for (int i = 0; i < server->config.clients; i++) {
        const picos_t age = simulated_time(simulation->machine) - server->procs[i].counters.due;

        for (int number = 0; number < LATENCY_CLASSES; number++)
            tally.latencies[number] += server->procs[i].latencies[number];
        if (age >= 0) {
            tally.latencies[latency_class(age)]++;
            tally.latency += (double)age;
        }
    }
    return tally;
}

/* A tally holds nothing but doubles. */
void tally_add(tally_t *sum, const tally_t *part, double factor)
{
    double sums[sizeof(tally_t) / sizeof(double)];
    double parts[sizeof(tally_t) / sizeof(double)];

    memcpy(sums, sum, sizeof sums);
    memcpy(parts, part, sizeof parts);
    for (size_t i = 0; i < sizeof sums / sizeof *sums; i++)
        sums[i] += factor * parts[i];
    memcpy(sum, sums, sizeof sums);
}

double tally_tps(const tally_t *tally)
{
    return tally->transactions / tally->time * (double)PICOS_PER_SECOND;
}

static double data_per_transaction(const scenario_t *scenario)
{
    if (!script_uses(scenario->script, SETTING_ROWS) ||
        !script_uses(scenario->script, SETTING_ROW_BYTES))
        return NAN;
    return scenario->value[SETTING_ROWS] * scenario->value[SETTING_ROW_BYTES];
}

bool tally_queues_fill(const tally_t *tally, int clients, double lag)
{
    return fmin(tally->lag, tally->unasked) > lag * tally->time * clients;
}

/*
 * By the utilization law, the server's capacity is its TPS divided by the share of the time in
 * which it has a request. With many clients that share rises slowly, so a large lag also counts as
 * full utilization.
 */
bool tally_is_overloaded(const tally_t *tally, const scenario_t *scenario)
{
    const double time = tally->time * scenario->value[SETTING_CLIENTS];
    const double asked = tally->lag > LARGE_LAG * time ? 1 : 1 - tally->unasked / time;

    return tally_tps(tally) < asked * scenario->value[SETTING_RATE];
}

static double latency_p99(const tally_t *tally)
{
    double beyond = 0;

    for (int number = 0; number < LATENCY_CLASSES; number++)
        beyond += tally->latencies[number] / 100;
    for (int number = LATENCY_CLASSES - 1; number >= 0 && beyond > 0; number--) {
        const double end = (double)latency_class_start(number + 1);

        if (tally->latencies[number] >= beyond)
            return end -
                   (end - (double)latency_class_start(number)) * beyond / tally->latencies[number];
        beyond -= tally->latencies[number];
    }
    return NAN;
}

static void latency_metrics(const tally_t *tally, const scenario_t *scenario,
                            double metric[METRIC_COUNT])
{
    metric[METRIC_LATENCY_P99_MS] = latency_p99(tally) / (double)PICOS_PER_MS;
    if (tally_is_overloaded(tally, scenario))
        metrics_add_backlog(metric, scenario);
    else if (scenario_has_rate(scenario))
        metric[METRIC_LATENCY_MS] = tally->latency / tally->finished / (double)PICOS_PER_MS;
}

void tally_metrics(const tally_t *tally, const scenario_t *scenario, double metric[METRIC_COUNT])
{
    const accounts_t *accounts = &tally->accounts;
    const account_t *backends = &accounts->role[ROLE_BACKEND];
    const double each = tally->transactions > 0 ? 1 / tally->transactions : NAN;
    const double backend_time = tally->time * scenario->value[SETTING_CLIENTS];
    double contending = 0;
    double reading = 0;

    for (const account_t *role = accounts->role; role < accounts->role + ROLE_COUNT; role++) {
        contending += role->activity[ACTIVITY_SCAN] - role->switching[ACTIVITY_SCAN];
        reading += role->activity[ACTIVITY_SCAN_READ] - role->switching[ACTIVITY_SCAN_READ];
    }
    metric[METRIC_TPS] = tally_tps(tally);
    metric[METRIC_WAL_RECORDS_PER_TXN] = tally->wal_records * each;
    metric[METRIC_WAL_BYTES_PER_TXN] = tally->wal_bytes * each;
    metric[METRIC_WAL_BUFFERS_FULL_PER_TXN] = tally->wal_buffers_full * each;
    metric[METRIC_SWITCHES_PER_TXN] = accounts->switches * each;
    metric[METRIC_CPU_BUSY] = 1 - accounts->cpu_idle / (tally->time * scenario_cpus(scenario));
    metric[METRIC_SCAN_US_PER_TXN] = (reading + contending) / (double)PICOS_PER_US * each;
    metric[METRIC_SCAN_READ_US_PER_TXN] = reading / (double)PICOS_PER_US * each;
    metric[METRIC_LATENCY_MS] = backend_time / (double)PICOS_PER_MS * each;
    latency_metrics(tally, scenario, metric);
    metric[METRIC_WAL_MB_PER_S] =
        tally->wal_bytes / MEGABYTE / tally->time * (double)PICOS_PER_SECOND;
    metric[METRIC_DATA_MB_PER_S] = metric[METRIC_TPS] * data_per_transaction(scenario) / MEGABYTE;
    metric[METRIC_STALL_US] =
        tally->stalls > 0 ? tally->stall_time / tally->stalls / (double)PICOS_PER_US : NAN;
    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        metric[metric_of_wait(event)] = backends->wait[event] / backend_time;
}
