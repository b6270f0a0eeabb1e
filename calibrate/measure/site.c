#include "calibrate/measure/site.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "calibrate/measure/counters.h"

#define CLEAN_UP_PATIENCE 20.0 /* seconds */

static bool log_in(site_t *site, failure_t *failure)
{
    connection_t *connection = &site->connection;
    if (connection_open(connection, failure))
        return true;
    if (!connection->wants_password || site->options->ask_password == NULL)
        return false;
    connection->login.password = site->options->ask_password();
    return connection->login.password != NULL && connection_open(connection, failure);
}

bool site_open(site_t *site, failure_t *failure)
{
    site->connection = (connection_t){.login = site->options->login};
    (void)snprintf(site->pgbench.tag, sizeof site->pgbench.tag, "walsim_%llx_%x%x",
                   (unsigned long long)time(NULL), (unsigned)getpid(), site->options->number);
    if (site_is_throw_away(site)) {
        site->is_here = true;
        return cluster_prepare(&site->cluster, &site->options->cluster, failure);
    }
    if (!log_in(site, failure))
        return false;
    site->is_here = server_is_here(&site->connection);
    site->connection.patience = LOOK_PATIENCE;

    const bool read =
        server_settings_read(&site->connection, &site->settings, site->notes, failure);
    site->connection.patience = 0;
    return read;
}

/* A pooler may drop them in silence, and our tables would then be made among the user's. */
bool site_check_options(const site_t *site, failure_t *failure)
{
    g_autofree char *options = g_strdup_printf(
        "%s -c search_path=%s", PQoptions(site->connection.handle), site->pgbench.tag);
    connection_t probe = {.login = site->connection.login, .patience = CLEAN_UP_PATIENCE};
    double arrived = 0;

    probe.login.options = options;
    const bool asked =
        connection_open(&probe, failure) &&
        connection_numbers(&probe, "SELECT (current_setting('search_path') = $1)::int",
                           site->pgbench.tag, &arrived, 1, failure);
    connection_close(&probe);
    if (!asked)
        return fail_at(failure, "a session with start-up options fails, as behind a pooler; "
                                "connect to the server itself");
    return arrived != 0 || fail(failure, FAILURE_INPUT,
                                "start-up options do not reach the server, as behind a pooler such "
                                "as PgBouncer, so walsim could not keep to a schema and settings "
                                "of its own; connect to the server itself");
}

/*
 * A subscriber that is sent a change to a table which it lacks stops there for good, and its slot
 * then keeps all WAL. An event trigger may add each new table to a publication.
 */
bool site_check_replication(site_t *site, failure_t *failure)
{
    PGresult *result = connection_query(
        &site->connection,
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
             PQdb(site->connection.handle), PQgetvalue(result, 0, 0)));

    PQclear(result);
    return is_safe;
}

bool site_begin(site_t *site, stop_flag_t stop, failure_t *failure)
{
    const path_t beside_server = path_in(site->cluster.bindir.text, "pgbench");
    const char *program = site->options->pgbench;
    if (program == NULL)
        program = site_is_throw_away(site) ? beside_server.text : "pgbench";
    site->connection.stop = stop;
    return pgbench_open(&site->pgbench, program, &site->connection, failure);
}

static bool restart_cluster(site_t *site, const scenario_t *scenario, notes_t *notes,
                            failure_t *failure)
{
    stop_flag_t stop = site->connection.stop;
    g_auto(GStrv) pairs = NULL;
    server_settings_for_cluster(scenario, &site->settings, site->most_clients,
                                site->cluster.wal_budget, &pairs);
    strings_add_all(&pairs, site->options->parameters);
    connection_close(&site->connection);
    site->connection.login = cluster_login(&site->cluster);
    return cluster_run_with(&site->cluster, pairs, stop, failure) &&
           connection_open(&site->connection, failure) &&
           server_settings_read(&site->connection, &site->settings, notes, failure);
}

/* Our own session takes what pgbench's will, which tests our right to, and shows the outcome. */
static bool set_session(site_t *site, const scenario_t *scenario, failure_t *failure)
{
    server_settings_for_session(scenario, &site->pgbench.session);
    for (GStrv pair = site->pgbench.session; pair != NULL && *pair != NULL; pair++) {
        g_autofree char *sql = g_strconcat("SET ", *pair, NULL);
        if (!connection_run(&site->connection, sql, failure))
            return false;
    }
    return server_settings_read(&site->connection, &site->settings, site->notes, failure);
}

bool site_configure(site_t *site, const scenario_t *scenario, failure_t *failure)
{
    g_strfreev(g_steal_pointer(&site->pgbench.session));
    if (!site_is_throw_away(site))
        return set_session(site, scenario, failure);

    /* A first start, with the server's defaults, shows which of our settings it has. */
    if (site->cluster.storage.text[0] == '\0' &&
        !(cluster_create(&site->cluster, site->connection.stop, failure) &&
          restart_cluster(site, scenario, NULL, failure)))
        return false;

    const bool has_checksums = site->settings.value[SETTING_DATA_CHECKSUMS] != 0;
    if (scenario->origin[SETTING_DATA_CHECKSUMS] != ORIGIN_DEFAULT &&
        scenario_flag(scenario, SETTING_DATA_CHECKSUMS) != has_checksums &&
        !cluster_set_checksums(&site->cluster, !has_checksums, site->connection.stop, failure))
        return false;
    return restart_cluster(site, scenario, site->notes, failure);
}

static bool drop_schema(site_t *site, failure_t *failure)
{
    g_autofree char *sql = g_strdup_printf("DROP SCHEMA IF EXISTS %s CASCADE", site->pgbench.tag);
    if (site->has_schema && !connection_run(&site->connection, sql, failure))
        return false;
    site->has_schema = false;
    site->tables = NULL;
    return true;
}

static bool create_tables(site_t *site, const recipe_t *recipe, failure_t *failure)
{
    g_autofree char *sql = g_strdup_printf("CREATE SCHEMA %s", site->pgbench.tag);
    if (!drop_schema(site, failure))
        return false;
    const bool created = connection_run(&site->connection, sql, failure);
    site->has_schema = created || site->connection.handle == NULL; /* with no answer, who knows */
    if (!created || !pgbench_run_part(&site->pgbench, recipe, PART_INITIALIZE, failure) ||
        !pgbench_run_part(&site->pgbench, recipe, PART_SET_UP, failure))
        return fail_at(failure, "setting up the tables");
    site->tables = recipe;
    return true;
}

bool site_furnish(site_t *site, const recipe_t *recipe, failure_t *failure)
{
    site->has_run = true;
    if (recipe_creates(recipe)) {
        /* Only our schema is on the path, so no table of the user's can be taken for ours. */
        strings_add(&site->pgbench.session, "search_path=%s", site->pgbench.tag);
        if ((site->tables == NULL || !recipe_same_tables(site->tables, recipe)) &&
            !create_tables(site, recipe, failure))
            return false;
    }
    return pgbench_run_part(&site->pgbench, recipe, PART_RESET, failure) ||
           fail_at(failure, "resetting the tables");
}

/* A server whose backend crashed refuses connections until it has recovered. */
static bool reconnect(site_t *site, failure_t *failure)
{
    const double deadline = omp_get_wtime() + CLEAN_UP_PATIENCE;
    while (!connection_open(&site->connection, failure)) {
        if (!site->has_schema || omp_get_wtime() > deadline)
            return false;
        doze(0.2);
        if (login_ping(&site->connection.login) != PQPING_REJECT)
            return connection_open(&site->connection, failure);
    }
    return true;
}

static void clean_server(site_t *site)
{
    failure_t failure;
    site->connection.stop = NULL;
    site->connection.patience = CLEAN_UP_PATIENCE;
    const bool ok = (site->connection.handle != NULL || reconnect(site, &failure)) &&
                    pgbench_await_backends(&site->pgbench, true, &failure) &&
                    drop_schema(site, &failure);
    if (!ok && site->has_schema)
        notes_add(site->notes,
                  "could not clean up (%.*s); when the server is back, run: DROP SCHEMA %s CASCADE",
                  (int)strcspn(failure.message, "\n"), failure.message, site->pgbench.tag);
}

void site_close(site_t *site, failure_t *failure)
{
    failure_t ignored;
    if (site_is_throw_away(site) && failure != NULL && not_stopped(site->connection.stop, &ignored))
        cluster_explain(&site->cluster, failure);
    if (!site_is_throw_away(site) && site->has_run)
        clean_server(site);
    connection_close(&site->connection);
    cluster_destroy(&site->cluster, site->notes);
    pgbench_close(&site->pgbench, site->notes);
}
