/* The names and descriptions of the metrics and bottlenecks, and the warnings about results. */
#include "sim/study/result.h"

#include "base/spelling.h"
#include "base/words.h"
#include "scenario/setting_list.h"
#include <math.h>
#include <string.h>

#define LEAST_TPS 1e-3

/* clang-format off */
static const struct {
    const char *name;
    const char *meaning;
} metrics[METRIC_COUNT] = {
    {"tps", "Transactions per second. tps_low and tps_high are its 95% interval"},
    {"wal_records_per_txn", "WAL records per transaction, as pg_stat_wal counts them"},
    {"wal_bytes_per_txn", "Bytes of WAL per transaction, as pg_stat_wal counts them"},
    {"wal_buffers_full_per_txn",
     "Writes per transaction forced by full WAL buffers, as pg_stat_wal counts them"},
    {"switches_per_txn", "Context switches on the whole machine, including those to and from idle"},
    {"cpu_busy", "The share of CPU time in use, from 0 to 1"},
    {"scan_us_per_txn",
     "CPU time in WaitXLogInsertionsToFinish, including cache-line transfers but not sleep"},
    {"scan_read_us_per_txn",
     "The part of scan_us_per_txn spent reading the locks, not contending for a busy one"},
    {"latency_ms", "The mean latency of a transaction"},
    {"wal_mb_per_s", "WAL generated, in MB per second"},
    {"data_mb_per_s", "Row data in MB per second, for a workload with row_bytes"},
    {"stall_us", "The mean stall when a process takes all the insertion locks, if any did"},
    {"latency_p99_ms",
     "The 99th percentile of latency. Under a rate it counts from the scheduled start"},
#define X(id, type, name, column) {column, "The share of backends that wait in " type ":" name},
    WAIT_EVENTS(X)
#undef X
};
/* clang-format on */

const char *metric_name(metric_t metric)
{
    return metrics[metric].name;
}

const char *metric_meaning(metric_t metric)
{
    return metrics[metric].meaning;
}

static const struct {
    const char *name;
    const char *phrase;
} causes[CAUSE_COUNT] = {
    [CAUSE_CPU] = {"cpu", "the CPUs, which are busy with the queries themselves"},
    [CAUSE_CLIENTS] = {"clients",
                       "the clients, which are too few or too slow to keep the server busy"},
    [CAUSE_INSERTION_LOCKS] = {"insertion-locks", "the WAL insertion locks"},
    [CAUSE_RESERVATION] = {"reservation", "the reservation of WAL space"},
    [CAUSE_INSERTION_SCAN] = {"insertion-scan", "the scan of the insertion locks before a write"},
    [CAUSE_WAL_BUFFERS] = {"wal-buffers", "a full ring of WAL buffers"},
    [CAUSE_WAL_BUFFER_MAPPING] = {"wal-buffer-mapping", "the zeroing of new WAL pages"},
    [CAUSE_WAL_WRITE] = {"wal-write", "the writing of WAL, one process at a time"},
    [CAUSE_FLUSH] = {"flush", "the flush to disk"},
    [CAUSE_XID_GENERATION] = {"xid-generation", "the handing out of transaction IDs"},
    [CAUSE_PROC_ARRAY] = {"proc-array", "the array of running transactions"},
    [CAUSE_CLOG] = {"clog", "the commit log, or the similar caches of subtransactions, multixacts "
                            "and commit timestamps"},
    [CAUSE_LOCK_MANAGER] = {"lock-manager", "the lock manager's partitions"},
    [CAUSE_PAGE_LOCKS] = {"page-locks", "the locks on data pages"},
    [CAUSE_ROW_LOCKS] = {"row-locks", "transactions that want the same rows"},
    [CAUSE_EXTENSION] = {"relation-extension", "the lock under which a table or an index grows"},
    [CAUSE_BUFFER_MAPPING] = {"buffer-mapping", "the partitions of the buffer mapping table"},
    [CAUSE_ALL_LOCKS] = {"all-locks", "checkpoints and WAL switches, which take all the locks"},
    [CAUSE_PAGE_FAULTS] = {"page-faults", "page faults, as each backend maps the WAL buffers"},
    [CAUSE_NEW_SEGMENTS] = {"new-segments", "the creation of WAL segments"},
    [CAUSE_REPLICATION] = {"replication", "the wait for a synchronous standby"},
    [CAUSE_STATISTICS] = {"pg-stat-statements", "the shared counters of pg_stat_statements"},
    [CAUSE_SHARED_COUNTER] = {"shared-counter",
                              "the cache line of the counter that all clients add to"},
    [CAUSE_CPU_LIMIT] = {"cpu-limit", "the container's quota of CPU time"},
    [CAUSE_RATE] = {"rate", "the offered rate, which the server keeps up with"},
    [CAUSE_NOT_MODELLED] = {"not-modelled", "a measured wait that walsim does not model"},
    [CAUSE_UNKNOWN] = {"unknown", "unknown, because the run was too short"},
};

const char *cause_name(cause_t cause)
{
    return causes[cause].name;
}

const char *cause_phrase(cause_t cause)
{
    return causes[cause].phrase;
}

void metrics_add_backlog(double metric[METRIC_COUNT], const scenario_t *scenario)
{
    const double last_lag = scenario->value[SETTING_RUN_TIME] / MILLISECOND *
                            fmax(0, 1 - metric[METRIC_TPS] / scenario->value[SETTING_RATE]);

    metric[METRIC_LATENCY_P99_MS] = metric[METRIC_LATENCY_MS] + 0.99 * last_lag;
    metric[METRIC_LATENCY_MS] += last_lag / 2;
}

double log_tps(double tps)
{
    return log(fmax(tps, LEAST_TPS));
}

static const char *warning_text(result_warning_t flag)
{
    switch (flag) {
    case WARNING_ONE_REPLICATION:
        return "one replication gives only a rough interval of TPS; use "
               "--replications 2 or more";
    case WARNING_TOO_SHORT:
        return "the simulation was too short for the server to warm up, so the result cannot be "
               "trusted; use a longer --duration, or leave out a short one";
    case WARNING_OVERLOADED:
        return "the server cannot keep up with the rate, so latency grows for as long as the run "
               "lasts";
    case WARNING_IMPRECISE:
        return "throughput varies too much to reach the precision asked for; the interval shows "
               "what was reached, and more --replications would narrow it";
    }
    return "";
}

enum {
    MOST_NAMED = 4
};

/* A long sweep runs in many batches, each of which would otherwise repeat the warning. */
static bool was_often_reported(const notes_t *notes, const char *warning)
{
    size_t told = 0;

    for (size_t i = 0; notes != NULL && i < notes->count; i++)
        told += strncmp(notes->lines[i], warning, strlen(warning)) == 0;
    return told >= MOST_NAMED;
}

static phrase_t name_among(const scenario_t *scenario, const setting_list_t *differing)
{
    const phrase_t label = scenario_label(scenario, differing);
    return *label.text != '\0' ? label : (phrase_t){"the one with nothing changed"};
}

void results_warn(const scenario_t *scenarios, const result_t *results, size_t count,
                  notes_t *notes)
{
    const setting_list_t differing = differing_settings(scenarios, notes != NULL ? count : 0);

    for (unsigned flag = 1; flag <= WARNING_LAST; flag <<= 1) {
        phrase_t names = {""};
        size_t flagged = 0;

        for (size_t i = 0; i < count; i++)
            if ((results[i].warning_flags & flag) != 0 && flagged++ < MOST_NAMED)
                append_text(names.text, sizeof names.text, "%s %s", flagged > 1 ? ";" : ":",
                            name_among(&scenarios[i], &differing).text);
        if (flagged > 0 && (count == 1 || flag == WARNING_ONE_REPLICATION))
            notes_add(notes, "%s", warning_text((result_warning_t)flag));
        else if (flagged > 0 && was_often_reported(notes, warning_text((result_warning_t)flag)))
            notes_add(notes, "%s. That holds for later scenarios too",
                      warning_text((result_warning_t)flag));
        else if (flagged > 0)
            notes_add(notes, "%s. That holds for %zu of %zu scenarios%s%s",
                      warning_text((result_warning_t)flag), flagged, count, names.text,
                      flagged > MOST_NAMED ? "; and others" : "");
    }
}
