#include "calibrate/observe/portrait.h"

#include <math.h>

#include "scenario/costs.h"
#include "scenario/layer.h"
#include "scenario/uncertainty.h"
#include "sim/study/result.h"

#define USUAL_RECORD 80.0 /* bytes */
#define MANY_IMAGES 0.01
#define NOTABLE_VACUUM 0.2
#define NOTABLE_WAIT 0.05
#define QUEUED_FLUSHES 1.5 /* a commit waits out the rest of one flush, and then its own */

enum {
    ROW_OVERHEAD = 64,
    MESSAGE_OVERHEAD = 58
};

typedef struct {
    const portrait_t *portrait;
    const sighting_t *seen;
    FILE *stream;
    notes_t *notes;
    double busy; /* backends that were not idle */
    double clients;
} painter_t;

static void doubt(const painter_t *painter, const char *text)
{
    notes_add(painter->notes, "%s", text);
    fprintf(painter->stream, "# Not seen: %s.\n", text);
}

/* What the user gave stands instead. */
static void put(const painter_t *painter, setting_id_t id, double value, const char *source)
{
    const setting_t *kind = setting(id);

    if (!setting_is_given(painter->portrait->given, id))
        fprintf(painter->stream, "%s = %s%s%s\n", kind->name,
                value_format(kind, setting_is_cost(id) || id == SETTING_ROUND_TRIP_TIME
                                       ? cost_rounded(id, value, 3)
                                       : value)
                    .text,
                *source != '\0' ? "  # " : "", source);
}

/* A server that keeps running has the segments that it needs, whatever its min_wal_size. */
static void put_settings(const painter_t *painter)
{
    const portrait_t *portrait = painter->portrait;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        if (setting(id)->type != TYPE_NAME && setting_is_given(portrait->given, id))
            fprintf(painter->stream, "%s = %s  # given\n", setting(id)->name,
                    value_format(setting(id), portrait->given->value[id]).text);
        else if (!isnan(portrait->settings->value[id]) && id != SETTING_MIN_WAL_SIZE &&
                 id != SETTING_FULL_PAGE_WRITES)
            put(painter, id, portrait->settings->value[id], "");
    }
    put(painter, SETTING_FULL_PAGE_WRITES, 0, "any images are in the size of the records");
    put(painter, SETTING_RUN_TIME, 7 * DAY, "a server that keeps running");
}

/* Returns the CPUs. */
static double put_machine(const painter_t *painter)
{
    const portrait_t *portrait = painter->portrait;
    const double cpus =
        exp2(ceil(log2(fmin(fmax(2, painter->seen->most_running), SCENARIO_MAX_CPUS))));

    if (portrait->machine != NULL) {
        fputs("machine = ", painter->stream);
        owner_write(portrait->machine, painter->stream);
        fputc('\n', painter->stream);
        return scenario_cpus(portrait->given);
    }
    doubt(painter, "the machine is taken to have a CPU for every backend that ran at once, so a "
                   "lack of CPUs will not show; --machine names it");
    fprintf(painter->stream, "machine = %.0f\n", cpus);
    return cpus;
}

/* One transaction has the mean WAL of those that wrote, and carries the CPU time of all. */
static void put_workload(const painter_t *painter, double cpus)
{
    const sighting_t *seen = painter->seen;
    const double *value = painter->portrait->given->value;
    const double tps = seen->writing_transactions;
    const double bytes = seen->wal_bytes / tps;
    const double rows = fmin(
        fmax(1, round(bytes / (seen->record_bytes > 0 ? seen->record_bytes : USUAL_RECORD)) - 1),
        setting(SETTING_ROWS)->max);
    const double each = round((bytes - COMMIT_RECORD_SIZE) / rows);
    const bool as_rows = each - ROW_OVERHEAD <= setting(SETTING_ROW_BYTES)->max;
    const double running = fmin(seen->waiting[WAIT_NONE], cpus);
    const double cycles = running / tps * value[SETTING_CPU_GHZ] * value[SETTING_CORE_SPEED] * 1e9;
    const double row_cycles =
        as_rows ? fmin(setting(SETTING_ROW_CYCLES)->initial, cycles / 2 / rows) : 0;
    const double idle = fmax(0, painter->clients - painter->busy) + seen->waiting[WAIT_CLIENT_READ];

    fprintf(painter->stream, "workload = %s\n", as_rows ? "insert-rows" : "message");
    if (as_rows) {
        put(painter, SETTING_ROWS, rows, "WAL records in a transaction that writes");
        put(painter, SETTING_ROW_BYTES, fmax(0, each - ROW_OVERHEAD), "from their mean size");
        put(painter, SETTING_ROW_CYCLES, row_cycles, "");
    } else {
        put(painter, SETTING_MESSAGE_BYTES,
            fmin(round(bytes) - MESSAGE_OVERHEAD, setting(SETTING_MESSAGE_BYTES)->max),
            "the WAL of a transaction that writes");
    }
    put(painter, SETTING_STATEMENT_CYCLES, (cycles - rows * row_cycles) / (as_rows ? 1.5 : 1),
        "from the backends that waited for nothing");
    put(painter, SETTING_QUERY_MODE, QUERY_PREPARED, "planning is in statement_cycles");
    put(painter, SETTING_CLIENTS, painter->clients, "connections that did anything");
    put(painter, SETTING_ROUND_TRIP_TIME, fmax(MICROSECOND, idle / tps * SECOND),
        "idle time for each transaction");
    doubt(
        painter,
        "the workload is one mean transaction, without the rows and pages on which real ones meet");
}

static void put_disks(const painter_t *painter)
{
    const sighting_t *seen = painter->seen;
    const double *settings = painter->portrait->settings->value;
    const double flush = fmax(0, seen->standby_flush_time);
    const double commit_wait = seen->waiting[WAIT_SYNC_REP] / seen->writing_transactions * SECOND;

    if (settings[SETTING_FSYNC] != 0 && isnan(seen->flush_time))
        doubt(painter, "flush_time is a guess, as too few flushes were sampled; "
                       "track_wal_io_timing would give it");
    else if (settings[SETTING_FSYNC] != 0)
        put(painter, SETTING_FLUSH_TIME, seen->flush_time,
            seen->flush_is_timed ? "timed by the server" : "from wait samples");
    if (!(settings[SETTING_STANDBYS] > 0))
        return;
    put(painter, SETTING_STANDBY_FLUSH_TIME, flush, "flush_lag less write_lag");
    put(painter, SETTING_STANDBY_ROUND_TRIP_TIME,
        fmax(fmax(0, seen->standby_round_trip_time), commit_wait - QUEUED_FLUSHES * flush),
        "the least write_lag, or what else commits waited in SyncRep");
}

static void put_doubts(const painter_t *painter)
{
    const sighting_t *seen = painter->seen;
    const double *waiting = seen->waiting;

    if (!setting_is_given(painter->portrait->given, SETTING_CPU_LIMIT) &&
        !setting_is_given(painter->portrait->given, SETTING_DISK_IOPS))
        doubt(painter, "a server does not show a CPU quota or its disk's caps; --cpu-limit, "
                       "--disk-iops and --disk-bandwidth give them");
    if (seen->vacuums >= NOTABLE_VACUUM)
        doubt(painter, "autovacuum was at work, which walsim does not model, and its WAL counts as "
                       "the transactions'");
    if (seen->image_share >= MANY_IMAGES)
        doubt(painter, "page images were many, and count as larger records, so wal_compression and "
                       "checkpoints will change nothing");
    if (waiting[WAIT_TRANSACTION_ID] + waiting[WAIT_TUPLE] + waiting[WAIT_BUFFER_CONTENT] >=
        NOTABLE_WAIT * painter->clients)
        doubt(painter, "backends waited for rows or pages, which that transaction will not; a "
                       "workload file can declare them");
    other_waits_note(&seen->others, painter->busy, painter->notes);
}

static void put_observed(const painter_t *painter)
{
    const sighting_t *seen = painter->seen;
    int largest = 0;

    fprintf(painter->stream,
            "\n# What explain shows beside the simulation: writing transactions, and shares of the "
            "clients.\n[observed]\ntps = %.6g\n",
            seen->writing_transactions);
    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++) {
        const double idle =
            event == WAIT_CLIENT_READ ? fmax(0, painter->clients - painter->busy) : 0;

        if (seen->waiting[event] + idle > 0)
            fprintf(painter->stream, "%s = %.4f\n", metric_name(metric_of_wait(event)),
                    fmin(1, (seen->waiting[event] + idle) / painter->clients));
    }
    for (int i = 1; i < seen->others.count; i++)
        largest = seen->others.sums[i] > seen->others.sums[largest] ? i : largest;
    if (seen->others.count > 0)
        fprintf(painter->stream, "other_wait = %.4f %s\n",
                fmin(1, seen->others.sums[largest] / painter->clients),
                seen->others.names[largest].text);
}

bool portrait_write(const portrait_t *portrait, FILE *stream, notes_t *notes, failure_t *failure)
{
    const sighting_t *seen = portrait->sighting;
    painter_t painter = {portrait, seen, stream, notes, 0, 0};

    if (!(seen->writing_transactions > 0 && seen->wal_bytes > 0))
        return fail(failure, FAILURE_SYSTEM,
                    "no transaction wrote anything in %.0f s; watch the server under its load",
                    seen->seconds);
    for (wait_event_t event = 0; event < WAIT_EVENT_COUNT; event++)
        painter.busy += seen->waiting[event];
    for (int i = 0; i < seen->others.count; i++)
        painter.busy += seen->others.sums[i];
    painter.clients = fmin(
        fmax(fmax(1, seen->connections), ceil(painter.busy)),
        fmin(portrait->settings->value[SETTING_MAX_CONNECTIONS], setting(SETTING_CLIENTS)->max));

    fprintf(stream,
            "# A server as walsim observe saw it for %.0f s. Use it with "
            "--scenario.\nformat_version = %d\n\n",
            seen->seconds, FILE_FORMAT_VERSION);
    put_settings(&painter);
    fputc('\n', stream);
    put_workload(&painter, put_machine(&painter));
    put_disks(&painter);
    put_doubts(&painter);
    put_observed(&painter);
    return true;
}
