/*
 * Reads the server's counters, samples its backends for a while, and reads the counters again. The
 * differences give rates, and the samples show where backends spend their time. Last, it reads the
 * most recent WAL if pg_walinspect is available.
 */
#include "calibrate/observe/watch.h"

#include <math.h>
#include <omp.h>

#include "calibrate/learn/walinspect.h"
#include "calibrate/observe/sample.h"

#define SAMPLES_WANTED 600.0
#define MIN_INTERVAL 0.02 /* seconds, like the next two */
#define WAL_READ_TIMEOUT 60.0
#define STATISTICS_LAG 1.0 /* a busy backend reports its counters this often */
/* Sleep at least this many times as long as a sample took, since it may hold ProcArrayLock. */
#define SLEEP_PER_SAMPLE_TIME 50
#define PADDING 4.0 /* bytes between two records, on average */
#define RARE 0.01

enum {
    MAX_WAL_READS = 3 /* attempts, each on less WAL, since a checkpoint can remove it meanwhile */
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

/*
 * The intervals vary by multiples of the golden ratio, so that the samples do not fall into step
 * with periodic activity on the server.
 */
static bool take_samples(sampler_t *sampler, connection_t *connection, double seconds,
                         observation_t *observation, failure_t *failure)
{
    const double interval = fmax(MIN_INTERVAL, seconds / SAMPLES_WANTED);
    const double end = omp_get_wtime() + seconds;

    do {
        const double started = omp_get_wtime();

        if (!sampler_take_sample(sampler, connection, observation, failure))
            return false;
        const double now = omp_get_wtime();
        const double rest = fmax(interval / 2, SLEEP_PER_SAMPLE_TIME * (now - started)) +
                            interval * fmod(observation->samples * 0.6180339887, 1);

        sleep_interruptibly(fmax(0, fmin(rest, end - now)));
    } while (omp_get_wtime() < end);
    return true;
}

/*
 * Turns two readings into rates. Statistics are reported late, so they can cover up to a second
 * more or less than the observation. The WAL insert position is exact, and is used to rescale them.
 * A larger difference is ignored, because the position also jumps at a segment switch.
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
 * Estimates the rate of writing transactions. Only the WAL shows which commits wrote. Without it we
 * take the smaller of two upper bounds: transaction IDs, which savepoints take too, and commits,
 * which include read-only transactions.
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

/* Half a sample is added, so that flushes that no sample caught do not seem to take no time. */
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

/* Extends an observation that was so short that backends have not reported their counters yet. */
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
    connection->timeout = QUERY_TIMEOUT;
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
    connection->timeout = WAL_READ_TIMEOUT;
    for (int tries = 0;
         tries < MAX_WAL_READS && observation->journal == NULL && connection->handle != NULL;
         tries++)
        observation->journal =
            walinspect_read(connection, before[LSN], INFINITY,
                            ldexp(MAX_INSPECTED_BYTES, -2 * tries), &share, &observation->refusal);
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
