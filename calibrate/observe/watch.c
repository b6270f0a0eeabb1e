#include "calibrate/observe/watch.h"

#include <math.h>
#include <omp.h>

#include "calibrate/learn/walinspect.h"
#include "calibrate/observe/sample.h"

#define SAMPLES_WANTED 600.0
#define LEAST_INTERVAL 0.02 /* seconds, like the next two */
#define PATIENCE_FOR_WAL 60.0
#define STATISTICS_LAG 1.0 /* a busy backend reports its counters this often */
#define REST 50            /* times as long as a sample took, for which it may hold ProcArrayLock */
#define PADDING 4.0        /* bytes between two records, on average */
#define RARE 0.01

enum {
    MOST_READS = 3 /* of ever less WAL, as a checkpoint can remove it meanwhile */
};

enum {
    CLOCK,
    XIDS,
    LSN,
    COMMITS, /* from here on they are statistics, which lag */
    RECORDS,
    BYTES,
    IMAGES,
    SYNCS,
    SYNC_MS,
    FIGURES
};

/* Version 18 moved the WAL's flushes to pg_stat_io. */
static bool read_totals(connection_t *connection, double totals[FIGURES], failure_t *failure)
{
    g_autofree char *sql = g_strdup_printf(
        "SELECT extract(epoch FROM clock_timestamp()), pg_snapshot_xmax(pg_current_snapshot()),"
        " pg_current_wal_insert_lsn() - '0/0', (SELECT sum(xact_commit) FROM pg_stat_database),"
        " wal_records, wal_bytes, wal_fpi, %s FROM pg_stat_wal%s",
        PQserverVersion(connection->handle) >= 180000 ? "syncs, time" : "wal_sync, wal_sync_time",
        PQserverVersion(connection->handle) >= 180000
            ? ", (SELECT sum(fsyncs) syncs, sum(fsync_time) AS time FROM pg_stat_io WHERE object = "
              "'wal' AND context = 'normal') io"
            : "");

    return connection_numbers(connection, sql, NULL, totals, FIGURES, failure);
}

/* Multiples of the golden ratio vary the intervals, so that no rhythm of the server's is met. */
static bool take_samples(sampler_t *sampler, connection_t *connection, double seconds,
                         observation_t *observation, failure_t *failure)
{
    const double interval = fmax(LEAST_INTERVAL, seconds / SAMPLES_WANTED);
    const double end = omp_get_wtime() + seconds;

    do {
        const double started = omp_get_wtime();

        if (!sampler_look(sampler, connection, observation, failure))
            return false;
        const double now = omp_get_wtime();
        const double rest = fmax(interval / 2, REST * (now - started)) +
                            interval * fmod(observation->samples * 0.6180339887, 1);

        doze(fmax(0, fmin(rest, end - now)));
    } while (omp_get_wtime() < end);
    return true;
}

/*
 * The statistics cover a time that can be a second longer or shorter than the watch. The insert
 * position tells which. It tells no more than that, as it jumps when a segment is switched.
 */
static bool find_rates(const double *before, const double *after, double own_commits,
                       double rates[FIGURES], failure_t *failure)
{
    const double seconds = after[CLOCK] - before[CLOCK];

    for (int i = XIDS; i < FIGURES; i++) {
        rates[i] = (after[i] - before[i]) / seconds;
        if (rates[i] < 0)
            return fail(failure, FAILURE_SYSTEM,
                        "the server's statistics were reset meanwhile; watch it again");
    }
    rates[COMMITS] = fmax(0, rates[COMMITS] - own_commits / seconds);

    const double slack = fmin(STATISTICS_LAG / seconds, 0.5);
    const double counted = rates[BYTES] + PADDING * rates[RECORDS];
    const double stretch = rates[LSN] / counted;
    for (int i = COMMITS; i < FIGURES && fabs(stretch - 1) <= slack; i++)
        rates[i] *= stretch;
    return true;
}

/*
 * Only the WAL tells which commits wrote. Without it there are two upper bounds: savepoints take
 * IDs too, and transactions that only read commit too.
 */
static void count_transactions(const double *rates, observation_t *observation)
{
    const journal_t *journal = observation->journal;

    observation->takes_no_id = rates[XIDS] < RARE * rates[COMMITS] &&
                               rates[RECORDS] > rates[COMMITS] / 2 &&
                               (journal == NULL || journal->loose_records > journal->records / 2);
    if (observation->takes_no_id)
        observation->tps = rates[COMMITS];
    else if (journal != NULL && journal->commits > 0)
        observation->tps = fmin(rates[XIDS], rates[RECORDS] * journal->commits / journal->records);
    else
        observation->tps = fmin(rates[XIDS], rates[COMMITS]);
}

/* Half a sample more keeps a flush that was never caught from taking no time. */
static void conclude(const double *rates, observation_t *observation)
{
    const double flushing = (observation->flush_samples + 0.5) / observation->samples;

    count_transactions(rates, observation);
    observation->commits = fmax(rates[COMMITS], observation->tps);
    observation->wal_records = rates[RECORDS];
    observation->wal_bytes = rates[BYTES];
    observation->page_images = rates[IMAGES];
    observation->flushes = rates[SYNCS];
    observation->flush_is_timed = rates[SYNC_MS] > 0;
    observation->flush_time = NAN;
    if (rates[SYNCS] > 0)
        observation->flush_time =
            (observation->flush_is_timed ? rates[SYNC_MS] * MILLISECOND : flushing * SECOND) /
            rates[SYNCS];
}

/* A short watch can end before any backend has reported its counters. Then it goes on. */
static bool await_statistics(sampler_t *sampler, connection_t *connection, const double *before,
                             double *after, observation_t *observation, failure_t *failure)
{
    return after[RECORDS] - before[RECORDS] >= after[XIDS] - before[XIDS] ||
           after[CLOCK] - before[CLOCK] > 2 * STATISTICS_LAG ||
           (take_samples(sampler, connection, 2 * STATISTICS_LAG, observation, failure) &&
            read_totals(connection, after, failure));
}

static bool check_role(connection_t *connection, failure_t *failure)
{
    double may_see = 0;

    return connection_numbers(connection, "SELECT pg_has_role('pg_read_all_stats', 'USAGE')::int",
                              NULL, &may_see, 1, failure) &&
           (may_see != 0 ||
            fail(failure, FAILURE_INPUT,
                 "the role %s cannot see other roles' sessions; it needs GRANT pg_monitor",
                 PQuser(connection->handle)));
}

bool watch_server(connection_t *connection, double seconds, server_settings_t *settings,
                  observation_t *observation, notes_t *notes, failure_t *failure)
{
    double before[FIGURES];
    double after[FIGURES];
    double rates[FIGURES] = {0};
    double share = 0;

    *observation = (observation_t){0};
    connection->patience = LOOK_PATIENCE;
    if (!check_role(connection, failure) || !read_totals(connection, before, failure))
        return false;

    sampler_t sampler = sampler_open(before[CLOCK], settings->value[SETTING_STANDBYS] > 0);
    const bool watched =
        take_samples(&sampler, connection, seconds, observation, failure) &&
        read_totals(connection, after, failure) &&
        await_statistics(&sampler, connection, before, after, observation, failure) &&
        find_rates(before, after, sampler.queries, rates, failure) &&
        server_settings_of_session(connection, sampler_busiest(&sampler), settings, notes, failure);

    sampler_conclude(&sampler, observation);
    sampler_close(&sampler);
    if (!watched)
        return false;
    observation->seconds = after[CLOCK] - before[CLOCK];
    connection->patience = PATIENCE_FOR_WAL;
    for (int tries = 0;
         tries < MOST_READS && observation->journal == NULL && connection->handle != NULL; tries++)
        observation->journal =
            walinspect_read(connection, before[LSN], INFINITY, ldexp(MOST_INSPECTED, -2 * tries),
                            &share, &observation->refusal);
    conclude(rates, observation);
    return (observation->tps > 0 && observation->wal_bytes > 0) ||
           fail(failure, FAILURE_SYSTEM,
                "no transaction wrote anything in %.0f s; watch the server under its load",
                observation->seconds);
}

double observation_busy(const observation_t *observation)
{
    double busy = 0;

    for (wait_event_t event = 0; event < WAIT_EVENT_COUNT; event++)
        busy += observation->waiting[event];
    for (int i = 0; i < observation->others.count; i++)
        busy += observation->others.sums[i];
    return busy;
}
