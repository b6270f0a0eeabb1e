#include "calibrate/measure/counters.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool counters_read(connection_t *connection, double counters[COUNTER_COUNT], failure_t *failure)
{
    /* What our own session has logged must not be reported later, in the middle of a run. */
    return connection_run(connection, "SELECT pg_stat_force_next_flush()", failure) &&
           connection_numbers(
               connection,
               "SELECT wal_records, wal_bytes, wal_buffers_full, wal_fpi,"
               " extract(epoch FROM w.stats_reset), pg_snapshot_xmax(pg_current_snapshot()),"
               " xact_commit + xact_rollback, pg_current_wal_insert_lsn() - '0/0'"
               " FROM pg_stat_wal w, pg_stat_database WHERE datname = current_database()",
               NULL, counters, COUNTER_COUNT, failure);
}

/* Version 17 changed the letter case of some names. */
static bool find_wait(const char *type, const char *name, wait_event_t *event)
{
    for (*event = WAIT_NONE; *event < WAIT_EVENT_COUNT; (*event)++) {
        if (strcmp(type, wait_event_type(*event)) == 0 &&
            strcasecmp(name, wait_event_name(*event)) == 0)
            return true;
    }
    return false;
}

bool activity_sample(connection_t *connection, const char *application, int clients,
                     activity_sums_t *sums, failure_t *failure)
{
    PGresult *result = connection_query(
        connection,
        "SELECT application_name = $1, wait_event_type, wait_event, count(*) FROM pg_stat_activity"
        " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        " AND (application_name = $1 OR state = 'active') GROUP BY 1, 2, 3",
        application, failure);
    if (result == NULL)
        return false;

    activity_sums_t next = *sums;
    for (int row = 0; row < PQntuples(result); row++) {
        const double count = strtod(PQgetvalue(result, row, 3), NULL);
        wait_event_t event = WAIT_NONE;
        if (PQgetvalue(result, row, 0)[0] != 't') {
            next.strangers += count;
            continue;
        }
        next.backends += count;
        if (find_wait(PQgetvalue(result, row, 1), PQgetvalue(result, row, 2), &event))
            next.waiting[event] += count;
    }
    PQclear(result);
    next.samples++;
    if (next.backends - sums->backends == clients)
        *sums = next;
    return true;
}

/* An address of this host may be a tunnel's, so over TCP we must also see our backend. */
bool server_is_here(const connection_t *connection)
{
    const char *host = PQhost(connection->handle);
    if (host[0] == '/' || host[0] == '@')
        return true;

    g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", PQbackendPID(connection->handle));
    g_autofree char *title = NULL;
    return g_file_get_contents(path, &title, NULL, NULL) && g_str_has_prefix(title, "postgres:") &&
           strstr(title, PQuser(connection->handle)) != NULL;
}
