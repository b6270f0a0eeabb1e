/*
 * Prepares the target server for each run, and cleans up afterwards. A throw-away server is
 * restarted with each point's settings. A running server is never reconfigured: we set only session
 * parameters, and keep our tables in a schema of their own.
 */
#include "calibrate/measure/target_server.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "calibrate/measure/counters.h"

#define CLEAN_UP_TIMEOUT 20.0 /* seconds */

static bool log_in(target_server_t *target, failure_t *failure)
{
    connection_t *connection = &target->connection;
    if (connection_open(connection, failure))
        return true;
    if (!connection->wants_password || target->options->ask_password == NULL)
        return false;
    connection->login.password = target->options->ask_password();
    return connection->login.password != NULL && connection_open(connection, failure);
}

bool target_open(target_server_t *target, failure_t *failure)
{
    target->connection = (connection_t){.login = target->options->login};
    (void)snprintf(target->pgbench.tag, sizeof target->pgbench.tag, "walsim_%llx_%x%x",
                   (unsigned long long)time(NULL), (unsigned)getpid(), target->options->number);
    if (target_is_throw_away(target)) {
        target->is_local = true;
        return cluster_prepare(&target->cluster, &target->options->cluster, failure);
    }
    if (!log_in(target, failure))
        return false;
    target->is_local = server_is_local(&target->connection);
    target->connection.timeout = QUERY_TIMEOUT;

    const bool read =
        server_settings_read(&target->connection, &target->settings, target->notes, failure);
    target->connection.timeout = 0;
    return read;
}

/*
 * A pooler may silently drop start-up options. Without our search_path, our tables would then be
 * created among the user's.
 */
bool target_check_options(const target_server_t *target, failure_t *failure)
{
    g_autofree char *options = g_strdup_printf(
        "%s -c search_path=%s", PQoptions(target->connection.handle), target->pgbench.tag);
    connection_t probe = {.login = target->connection.login, .timeout = CLEAN_UP_TIMEOUT};
    double arrived = 0;

    probe.login.options = options;
    const bool asked =
        connection_open(&probe, failure) &&
        connection_numbers(&probe, "SELECT (current_setting('search_path') = $1)::int",
                           target->pgbench.tag, &arrived, 1, failure);
    connection_close(&probe);
    if (!asked)
        return fail_at(failure, "a session with start-up options fails, as behind a pooler; "
                                "connect to the server itself");
    return arrived != 0 ||
           fail(
               failure, FAILURE_INPUT,
               "start-up options do not reach the server, as behind a pooler such as PgBouncer, so "
               "walsim could not use its own schema and settings; connect to the server itself");
}

/*
 * A subscriber that receives a change to a table it does not have stops applying changes, and its
 * slot then retains all WAL. Event triggers are checked too, because one may add each new table to
 * a publication.
 */
bool target_check_replication(target_server_t *target, failure_t *failure)
{
    PGresult *result = connection_query(
        &target->connection,
        "SELECT format('the publication %I, which is FOR ALL TABLES', pubname)"
        " FROM pg_publication WHERE puballtables"
        " UNION ALL SELECT format('the logical slot %I, whose plugin %s gets every table',"
        " slot_name, plugin) FROM pg_replication_slots"
        " WHERE database = current_database() AND plugin <> 'pgoutput'"
        " UNION ALL SELECT format('the event trigger %I, which may add new tables to a "
        "publication',"
        " evtname) FROM pg_event_trigger WHERE evtenabled <> 'D' AND evtevent = 'ddl_command_end'"
        " AND (evttags IS NULL OR 'CREATE TABLE' = ANY (evttags))"
        " AND EXISTS (SELECT FROM pg_publication)",
        NULL, failure);
    const bool is_safe =
        result != NULL &&
        (PQntuples(result) == 0 ||
         fail(
             failure, FAILURE_INPUT,
             "the database %.64s has %.300s. Subscribers would be sent what walsim writes, and may "
             "stop on it while their slots hold WAL. Nothing was created; measure in a database "
             "of its own, as after \"createdb bench\"",
             PQdb(target->connection.handle), PQgetvalue(result, 0, 0)));

    PQclear(result);
    return is_safe;
}

bool target_begin(target_server_t *target, stop_flag_t stop, failure_t *failure)
{
    const path_t beside_server = path_in(target->cluster.bindir.text, "pgbench");
    const char *program = target->options->pgbench;
    if (program == NULL)
        program = target_is_throw_away(target) ? beside_server.text : "pgbench";
    target->connection.stop = stop;
    return pgbench_open(&target->pgbench, program, &target->connection, failure);
}

static bool restart_cluster(target_server_t *target, const scenario_t *scenario, notes_t *notes,
                            failure_t *failure)
{
    stop_flag_t stop = target->connection.stop;
    g_auto(GStrv) pairs = NULL;
    server_settings_for_cluster(scenario, &target->settings, target->most_clients,
                                target->cluster.wal_budget, &pairs);
    strings_add_all(&pairs, target->options->parameters);
    connection_close(&target->connection);
    target->connection.login = cluster_login(&target->cluster);
    return cluster_run_with(&target->cluster, pairs, stop, failure) &&
           connection_open(&target->connection, failure) &&
           server_settings_read(&target->connection, &target->settings, notes, failure);
}

/*
 * Applies pgbench's session settings to our own session too. That checks that we may set them, and
 * lets us read back their values.
 */
static bool set_session(target_server_t *target, const scenario_t *scenario, failure_t *failure)
{
    server_settings_for_session(scenario, &target->pgbench.session);
    for (GStrv pair = target->pgbench.session; pair != NULL && *pair != NULL; pair++) {
        g_autofree char *sql = g_strconcat("SET ", *pair, NULL);
        if (!connection_run(&target->connection, sql, failure))
            return false;
    }
    return server_settings_read(&target->connection, &target->settings, target->notes, failure);
}

bool target_configure(target_server_t *target, const scenario_t *scenario, failure_t *failure)
{
    g_strfreev(g_steal_pointer(&target->pgbench.session));
    if (!target_is_throw_away(target))
        return set_session(target, scenario, failure);

    /* A first start, with the server's defaults, shows which of our settings it has. */
    if (target->cluster.storage.text[0] == '\0' &&
        !(cluster_create(&target->cluster, target->connection.stop, failure) &&
          restart_cluster(target, scenario, NULL, failure)))
        return false;

    const bool has_checksums = target->settings.value[SETTING_DATA_CHECKSUMS] != 0;
    if (scenario->origin[SETTING_DATA_CHECKSUMS] != ORIGIN_DEFAULT &&
        scenario_flag(scenario, SETTING_DATA_CHECKSUMS) != has_checksums &&
        !cluster_set_checksums(&target->cluster, !has_checksums, target->connection.stop, failure))
        return false;
    return restart_cluster(target, scenario, target->notes, failure);
}

static bool drop_schema(target_server_t *target, failure_t *failure)
{
    g_autofree char *sql = g_strdup_printf("DROP SCHEMA IF EXISTS %s CASCADE", target->pgbench.tag);
    if (target->has_schema && !connection_run(&target->connection, sql, failure))
        return false;
    target->has_schema = false;
    target->tables = NULL;
    return true;
}

static bool create_tables(target_server_t *target, const recipe_t *recipe, failure_t *failure)
{
    g_autofree char *sql = g_strdup_printf("CREATE SCHEMA %s", target->pgbench.tag);
    if (!drop_schema(target, failure))
        return false;
    const bool created = connection_run(&target->connection, sql, failure);
    target->has_schema =
        /* If the connection was lost, the schema may exist. */
        created || target->connection.handle == NULL;
    if (!created || !pgbench_run_part(&target->pgbench, recipe, PART_INITIALIZE, failure) ||
        !pgbench_run_part(&target->pgbench, recipe, PART_SET_UP, failure))
        return fail_at(failure, "setting up the tables");
    target->tables = recipe;
    return true;
}

bool target_create_tables(target_server_t *target, const recipe_t *recipe, failure_t *failure)
{
    target->has_run = true;
    if (recipe_creates(recipe)) {
        /* Only our schema is on search_path, so a user's table cannot be mistaken for ours. */
        strings_add(&target->pgbench.session, "search_path=%s", target->pgbench.tag);
        if ((target->tables == NULL || !recipe_same_tables(target->tables, recipe)) &&
            !create_tables(target, recipe, failure))
            return false;
    }
    return pgbench_run_part(&target->pgbench, recipe, PART_RESET, failure) ||
           fail_at(failure, "resetting the tables");
}

/* A server whose backend crashed refuses connections until it has recovered. */
static bool reconnect(target_server_t *target, failure_t *failure)
{
    const double deadline = omp_get_wtime() + CLEAN_UP_TIMEOUT;
    while (!connection_open(&target->connection, failure)) {
        if (!target->has_schema || omp_get_wtime() > deadline)
            return false;
        sleep_interruptibly(0.2);
        if (login_ping(&target->connection.login) != PQPING_REJECT)
            return connection_open(&target->connection, failure);
    }
    return true;
}

static void clean_server(target_server_t *target)
{
    failure_t failure;
    target->connection.stop = NULL;
    target->connection.timeout = CLEAN_UP_TIMEOUT;
    const bool ok = (target->connection.handle != NULL || reconnect(target, &failure)) &&
                    pgbench_await_backends(&target->pgbench, true, &failure) &&
                    drop_schema(target, &failure);
    if (!ok && target->has_schema)
        notes_add(target->notes,
                  "could not clean up (%.*s); when the server is back, run: DROP SCHEMA %s CASCADE",
                  (int)strcspn(failure.message, "\n"), failure.message, target->pgbench.tag);
}

void target_close(target_server_t *target, failure_t *failure)
{
    failure_t ignored;
    if (target_is_throw_away(target) && failure != NULL &&
        not_stopped(target->connection.stop, &ignored))
        cluster_explain(&target->cluster, failure);
    if (!target_is_throw_away(target) && target->has_run)
        clean_server(target);
    connection_close(&target->connection);
    cluster_destroy(&target->cluster, target->notes);
    pgbench_close(&target->pgbench, target->notes);
}
