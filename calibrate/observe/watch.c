#include "calibrate/observe/watch.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/outside.h"

#define SAMPLES_WANTED 600.0
#define LEAST_INTERVAL 0.02 /* seconds */
#define FEWEST_SYNC_SAMPLES 10

enum {
    CLOCK,
    XIDS,
    LSN,
    RECORDS,
    BYTES,
    IMAGES,
    SYNCS,
    SYNC_MS,
    FIGURES
};

typedef struct {
    double samples;
    double syncing; /* any process, the WAL writer included */
    double least_write_lag;
    double flush_lags; /* beyond the write's */
    double lag_samples;
} sums_t;

/* Version 18 moved the WAL's flushes to pg_stat_io. */
static bool read_totals(connection_t *connection, double totals[FIGURES], failure_t *failure)
{
    g_autofree char *sql = g_strdup_printf(
        "SELECT extract(epoch FROM clock_timestamp()), pg_snapshot_xmax(pg_current_snapshot()),"
        " pg_current_wal_insert_lsn() - '0/0', wal_records, wal_bytes, wal_fpi, %s FROM "
        "pg_stat_wal%s",
        PQserverVersion(connection->handle) >= 180000 ? "syncs, time" : "wal_sync, wal_sync_time",
        PQserverVersion(connection->handle) >= 180000
            ? ", (SELECT sum(fsyncs) syncs, sum(fsync_time) AS time FROM pg_stat_io WHERE object = "
              "'wal' AND context = 'normal') io"
            : "");

    return connection_numbers(connection, sql, NULL, totals, FIGURES, failure);
}

static bool sample_activity(connection_t *connection, sighting_t *sighting, sums_t *sums,
                            failure_t *failure)
{
    PGresult *result = connection_query(
        connection,
        "SELECT backend_type, wait_event_type, wait_event, count(*) FROM pg_stat_activity"
        " WHERE pid <> pg_backend_pid() AND state IS DISTINCT FROM 'idle' GROUP BY 1, 2, 3",
        NULL, failure);
    double running = 0;

    for (int row = 0; row < PQntuples(result); row++) {
        const char *name = PQgetvalue(result, row, 2);
        const wait_event_t event = wait_event_find(PQgetvalue(result, row, 1), name);
        const double count = strtod(PQgetvalue(result, row, 3), NULL);

        sums->syncing += event == WAIT_IO_WAL_SYNC ? count : 0;
        sighting->vacuums +=
            strcmp(PQgetvalue(result, row, 0), "autovacuum worker") == 0 ? count : 0;
        if (strcmp(PQgetvalue(result, row, 0), "client backend") != 0)
            continue;
        running += *name == '\0' ? count : 0;
        if (event != WAIT_NONE || *name == '\0')
            sighting->waiting[event] += count;
        else
            other_waits_add(&sighting->others, name, count);
    }
    sighting->most_running = fmax(sighting->most_running, running);
    sums->samples++;
    PQclear(result);
    return result != NULL;
}

/* Of the standby that commits wait for, or else of any. */
static bool sample_lags(connection_t *connection, sums_t *sums, failure_t *failure)
{
    double lags[2];

    if (!connection_numbers(connection,
                            "SELECT extract(epoch FROM write_lag), extract(epoch FROM flush_lag - "
                            "write_lag) FROM pg_stat_replication"
                            " WHERE flush_lag IS NOT NULL ORDER BY sync_state IN ('sync', "
                            "'quorum') DESC, flush_lag DESC LIMIT 1",
                            NULL, lags, 2, failure))
        return false;
    if (lags[0] > 0) {
        sums->least_write_lag =
            sums->lag_samples++ > 0 ? fmin(sums->least_write_lag, lags[0]) : lags[0];
        sums->flush_lags += fmax(0, lags[1]);
    }
    return true;
}

static void conclude(const double *before, const double *after, const sums_t *sums,
                     sighting_t *sighting)
{
    double growth[FIGURES];

    for (int i = 0; i < FIGURES; i++)
        growth[i] = after[i] >= before[i] ? after[i] - before[i] : NAN;
    sighting->seconds = growth[CLOCK];
    sighting->writing_transactions = growth[XIDS] / growth[CLOCK];
    sighting->wal_bytes = growth[LSN] / growth[CLOCK];
    sighting->record_bytes = growth[BYTES] / growth[RECORDS];
    sighting->image_share = growth[IMAGES] / growth[RECORDS];
    sighting->flush_is_timed = growth[SYNC_MS] > 0;
    if (sighting->flush_is_timed)
        sighting->flush_time = growth[SYNC_MS] * MILLISECOND / growth[SYNCS];
    else if (sums->syncing >= FEWEST_SYNC_SAMPLES && growth[SYNCS] > 0)
        sighting->flush_time =
            sums->syncing / sums->samples * growth[CLOCK] * SECOND / growth[SYNCS];
    sighting->standby_round_trip_time =
        sums->lag_samples > 0 ? sums->least_write_lag * SECOND : NAN;
    sighting->standby_flush_time = sums->flush_lags / sums->lag_samples * SECOND;
    for (wait_event_t event = 0; event < WAIT_EVENT_COUNT; event++)
        sighting->waiting[event] /= sums->samples;
    for (int i = 0; i < sighting->others.count; i++)
        sighting->others.sums[i] /= sums->samples;
    sighting->vacuums /= sums->samples;
}

bool watch_server(connection_t *connection, double seconds, sighting_t *sighting,
                  failure_t *failure)
{
    const double interval = fmax(LEAST_INTERVAL, seconds / SAMPLES_WANTED);
    double before[FIGURES];
    double after[FIGURES];
    double may_see = 0;
    sums_t sums = {0};

    *sighting = (sighting_t){.flush_time = NAN};
    if (!connection_numbers(connection, "SELECT pg_has_role('pg_read_all_stats', 'USAGE')::int",
                            NULL, &may_see, 1, failure))
        return false;
    if (may_see == 0)
        return fail(failure, FAILURE_INPUT,
                    "the role %s cannot see other roles' sessions; it needs GRANT pg_monitor",
                    PQuser(connection->handle));
    if (!read_totals(connection, before, failure))
        return false;
    /* Multiples of the golden ratio vary the intervals, so that no rhythm of the server's is met.
     */
    for (const double end = omp_get_wtime() + seconds; omp_get_wtime() < end;) {
        doze(interval * (0.5 + fmod(sums.samples * 0.6180339887, 1)));
        if (!sample_activity(connection, sighting, &sums, failure) ||
            !sample_lags(connection, &sums, failure))
            return false;
    }
    if (!read_totals(connection, after, failure))
        return false;
    conclude(before, after, &sums, sighting);

    g_autofree char *start = g_strdup_printf("%.6f", before[CLOCK]);
    return connection_numbers(
        connection,
        "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
        " AND pid <> pg_backend_pid() AND (state <> 'idle' OR state_change > "
        "to_timestamp($1::float8))",
        start, &sighting->connections, 1, failure);
}
