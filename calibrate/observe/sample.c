/* The queries that walsim observe repeats for each sample. See sample.h. */
#include "calibrate/observe/sample.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/outside.h"

/* The weight of an active session relative to one that writes, and of an idle to an active one. */
#define LOWER_WEIGHT 1e-3

enum {
    BACKEND_TYPE,
    WAIT_TYPE,
    WAIT_NAME,
    SESSION,
    NOT_IDLE,
    USED,
    WITH_XID
};

sampler_t sampler_open(double since, bool has_standbys)
{
    return (sampler_t){.since = since,
                       .has_standbys = has_standbys,
                       .sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .flush_lags = g_array_new(FALSE, FALSE, sizeof(double)),
                       .least_write_lag = INFINITY};
}

void sampler_close(sampler_t *sampler)
{
    g_hash_table_unref(sampler->sessions);
    g_array_unref(sampler->flush_lags);
}

static double number_at(const PGresult *result, int row, int column)
{
    return strtod(PQgetvalue(result, row, column), NULL);
}

static void add_session(sampler_t *sampler, const PGresult *result, int row)
{
    const char *session = PQgetvalue(result, row, SESSION);
    double *weight = g_hash_table_lookup(sampler->sessions, session);

    if (weight == NULL)
        g_hash_table_insert(sampler->sessions, g_strdup(session), weight = g_new0(double, 1));
    *weight += number_at(result, row, WITH_XID) +
               LOWER_WEIGHT *
                   (number_at(result, row, NOT_IDLE) + LOWER_WEIGHT * number_at(result, row, USED));
}

/* Calls the function behind pg_stat_activity directly, which avoids the view's joins. */
static bool sample_backends(sampler_t *sampler, connection_t *connection,
                            observation_t *observation, failure_t *failure)
{
    g_autofree char *since = g_strdup_printf("%.6f", sampler->since);
    PGresult *result = connection_query(
        connection,
        "SELECT backend_type, wait_event_type, wait_event, ARRAY[usesysid, datid],"
        " count(*) FILTER (WHERE state IS DISTINCT FROM 'idle'),"
        " count(*) FILTER (WHERE state <> 'idle' OR state_change > to_timestamp($1::float8)),"
        " count(backend_xid)"
        " FROM pg_stat_get_activity(NULL) WHERE pid <> pg_backend_pid() GROUP BY 1, 2, 3, 4",
        since, failure);
    double running = 0;
    double used = 0;

    for (int row = 0; row < PQntuples(result); row++) {
        const char *type = PQgetvalue(result, row, BACKEND_TYPE);
        const char *name = PQgetvalue(result, row, WAIT_NAME);
        const wait_event_t event = wait_event_find(PQgetvalue(result, row, WAIT_TYPE), name);
        const double count = number_at(result, row, NOT_IDLE);

        observation->flush_samples += event == WAIT_IO_WAL_SYNC ? count : 0;
        observation->vacuums += strcmp(type, "autovacuum worker") == 0 ? count : 0;
        if (strcmp(type, "client backend") != 0)
            continue;
        add_session(sampler, result, row);
        used += number_at(result, row, USED);
        running += *name == '\0' ? count : 0;
        if (event != WAIT_NONE || *name == '\0')
            observation->waiting[event] += count;
        else
            other_waits_add(&observation->others, name, count);
    }
    observation->most_running = fmax(observation->most_running, running);
    observation->connections = fmax(observation->connections, used);
    PQclear(result);
    return result != NULL;
}

/* Samples the lags of the standby that commits wait for, or else of the slowest one. */
static bool sample_standbys(sampler_t *sampler, connection_t *connection, failure_t *failure)
{
    double lags[2];

    if (!connection_numbers(
            connection,
            "SELECT extract(epoch FROM write_lag), extract(epoch FROM flush_lag) FROM " STANDBYS
            " AND flush_lag IS NOT NULL"
            " ORDER BY sync_state IN ('sync', 'quorum') DESC, flush_lag DESC LIMIT 1",
            NULL, lags, 2, failure))
        return false;
    if (lags[0] > 0)
        sampler->least_write_lag = fmin(sampler->least_write_lag, lags[0]);
    if (lags[0] > 0 && lags[1] > lags[0])
        g_array_append_val(sampler->flush_lags, lags[1]);
    return true;
}

bool sampler_take_sample(sampler_t *sampler, connection_t *connection, observation_t *observation,
                         failure_t *failure)
{
    observation->samples++;
    sampler->queries += 1 + sampler->has_standbys;
    return sample_backends(sampler, connection, observation, failure) &&
           (!sampler->has_standbys || sample_standbys(sampler, connection, failure));
}

/*
 * Turns the sums into means, and estimates the standby's costs. The standby's next reply after a
 * flush overwrites flush_lag with write_lag, so only a flush_lag above write_lag has timed a flush.
 * The smallest write_lag comes from an idle standby, and is taken as the round-trip time.
 */
void sampler_conclude(const sampler_t *sampler, observation_t *observation)
{
    GArray *lags = sampler->flush_lags;

    for (wait_event_t event = 0; event < WAIT_EVENT_COUNT; event++)
        observation->waiting[event] /= observation->samples;
    for (int i = 0; i < observation->others.count; i++)
        observation->others.sums[i] /= observation->samples;
    observation->vacuums /= observation->samples;

    const double trip = isinf(sampler->least_write_lag) ? NAN : sampler->least_write_lag;
    const double flushed = lags->len > 0 ? gsl_stats_median((void *)lags->data, 1, lags->len) : NAN;

    observation->standby_round_trip_time = trip * SECOND;
    observation->standby_flush_time = (flushed - trip) * SECOND;
}

const char *sampler_busiest(const sampler_t *sampler)
{
    GHashTableIter each;
    void *session = NULL;
    void *weight = NULL;
    const char *busiest = NULL;
    double most = 0;

    g_hash_table_iter_init(&each, sampler->sessions);
    while (g_hash_table_iter_next(&each, &session, &weight))
        if (*(const double *)weight > most) {
            most = *(const double *)weight;
            busiest = session;
        }
    return busiest;
}
