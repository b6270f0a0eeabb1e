/* The queries on pg_stat_wal and pg_stat_activity that measure uses. See counters.h. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "calibrate/measure/counters.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "scenario/outside.h"

#define NOTABLE_SHARE 0.05

bool counters_read(connection_t *connection, double counters[COUNTER_COUNT], failure_t *failure)
{
    /* Flush our own session's statistics, so that they do not arrive in the middle of a run. */
    return connection_run(connection, "SELECT pg_stat_force_next_flush()", failure) &&
           connection_numbers(
               connection,
               "SELECT wal_records, wal_bytes, wal_buffers_full, wal_fpi,"
               " extract(epoch FROM w.stats_reset), pg_snapshot_xmax(pg_current_snapshot()),"
               " xact_commit + xact_rollback, pg_current_wal_insert_lsn() - '0/0'"
               " FROM pg_stat_wal w, pg_stat_database WHERE datname = current_database()",
               NULL, counters, COUNTER_COUNT, failure);
}

void other_waits_add(other_waits_t *others, const char *name, double count)
{
    int i = 0;

    while (i < others->count && strcmp(others->names[i].text, name) != 0)
        i++;
    if (i == MAX_OTHER_WAITS)
        return;
    others->count += i == others->count;
    others->names[i] = word_of(name, strlen(name));
    others->sums[i] += count;
}

void other_waits_note(const other_waits_t *others, double backends, notes_t *notes)
{
    for (int i = 0; i < others->count; i++) {
        const char *reason = outside_wait(others->names[i].text);

        if (others->sums[i] >= NOTABLE_SHARE * backends)
            notes_add(notes, "many backends waited in %s, which is not simulated%s%s",
                      others->names[i].text, reason != NULL ? ": " : "",
                      reason != NULL ? reason : "");
    }
}

bool activity_sample(connection_t *connection, const char *application, int clients,
                     activity_sums_t *sums, failure_t *failure)
{
    PGresult *result = connection_query(
        connection,
        "SELECT application_name = $1, wait_event_type, wait_event, count(*), state IS NULL"
        " FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND datid IS NOT NULL AND usesysid "
        "IS NOT NULL"
        " AND coalesce(backend_type, 'client backend') = 'client backend'"
        " AND (application_name = $1 OR state = 'active' OR state IS NULL) GROUP BY 1, 2, 3, 5",
        application, failure);
    if (result == NULL)
        return false;

    activity_sums_t next = *sums;
    for (int row = 0; row < PQntuples(result); row++) {
        const double count = strtod(PQgetvalue(result, row, 3), NULL);
        const char *name = PQgetvalue(result, row, 2);
        const wait_event_t event = wait_event_find(PQgetvalue(result, row, 1), name);
        if (PQgetvalue(result, row, 0)[0] != 't') {
            *(PQgetvalue(result, row, 4)[0] == 't' ? &next.hidden : &next.other_active) += count;
            continue;
        }
        next.backends += count;
        if (event != WAIT_NONE || *name == '\0')
            next.waiting[event] += count;
        else
            other_waits_add(&next.others, name, count);
    }
    PQclear(result);
    next.samples++;
    if (next.backends - sums->backends == clients)
        *sums = next;
    return true;
}

/* Checks which process is at the other end, since proxies and poolers use Unix sockets too. */
static bool peer_is_postgres(const connection_t *connection)
{
    struct ucred peer = {0};
    socklen_t size = sizeof peer;

    if (getsockopt(PQsocket(connection->handle), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
        return false;

    g_autofree char *path = g_strdup_printf("/proc/%d/comm", (int)peer.pid);
    g_autofree char *name = NULL;
    return g_file_get_contents(path, &name, NULL, NULL) &&
           (strcmp(name, "postgres\n") == 0 || strcmp(name, "postmaster\n") == 0);
}

/* A local TCP address may be a tunnel's, so over TCP we look for our backend in /proc. */
bool server_is_local(const connection_t *connection)
{
    if (peer_is_postgres(connection))
        return true;

    g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", PQbackendPID(connection->handle));
    g_autofree char *title = NULL;
    return g_file_get_contents(path, &title, NULL, NULL) && g_str_has_prefix(title, "postgres:") &&
           strstr(title, PQuser(connection->handle)) != NULL;
}
