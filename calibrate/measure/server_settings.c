/* Reads settings from a server, passes them to one, and checks that the two sides agree. */
#include "calibrate/measure/server_settings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "calibrate/measure/defaults.h"
#include "scenario/outside.h"
#include "scenario/server_conf.h"
#include "scenario/standby_names.h"

enum {
    SPARE_CONNECTIONS = 10
};

static bool is_session_setting(setting_id_t id)
{
    return id == SETTING_SYNCHRONOUS_COMMIT || id == SETTING_COMMIT_DELAY ||
           id == SETTING_COMMIT_SIBLINGS;
}

static bool is_given(const scenario_t *scenario, setting_id_t id)
{
    return scenario->origin[id] != ORIGIN_DEFAULT;
}

static bool read_version(connection_t *connection, server_settings_t *settings, notes_t *notes,
                         failure_t *failure)
{
    const setting_t *versions = setting(SETTING_PG_VERSION);
    const int major = PQserverVersion(connection->handle) / 10000;
    double is[2] = {0}; /* whether it is a standby, and whether it is Aurora */
    if (major < versions->min)
        return fail(failure, FAILURE_INPUT, "the server has version %d; walsim needs %.0f or later",
                    major, versions->min);
    if (major > versions->max)
        notes_add(notes,
                  "the server has version %d, which is recorded as %.0f, the newest modelled",
                  major, versions->max);
    settings->value[SETTING_PG_VERSION] = fmin(major, versions->max);
    if (!connection_numbers(connection,
                            "SELECT pg_is_in_recovery()::int,"
                            " (to_regproc('aurora_version') IS NOT NULL)::int",
                            NULL, is, 2, failure))
        return false;
    if (is[1] != 0)
        return fail(failure, FAILURE_INPUT,
                    "the server is Amazon Aurora, which sends its log to a storage service of its "
                    "own; walsim models PostgreSQL's WAL, and can say nothing about it");
    return is[0] == 0 ||
           fail(failure, FAILURE_INPUT, "the server is a standby, which inserts no WAL");
}

static void read_standby_names(const char *text, server_settings_t *settings)
{
    standby_names_t names;

    if (!standby_names_parse(text, &names) || names.needed == 0)
        return;
    settings->value[SETTING_SYNCHRONOUS_STANDBYS] =
        fmin(names.needed, setting(SETTING_SYNCHRONOUS_STANDBYS)->max);
    if (names.is_quorum)
        settings->value[SETTING_SYNCHRONOUS_METHOD] = 1;
}

bool server_settings_read(connection_t *connection, server_settings_t *settings, notes_t *notes,
                          failure_t *failure)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        settings->value[id] = NAN;
    if (!read_version(connection, settings, notes, failure))
        return false;
    /* From version 17, huge_pages_status shows the outcome of huge_pages = try. */
    PGresult *result = connection_query(
        connection,
        "SELECT name, CASE WHEN name = 'huge_pages'"
        " AND current_setting('huge_pages_status', true) IN ('on', 'off')"
        " THEN current_setting('huge_pages_status', true) ELSE current_setting(name) END"
        " FROM pg_settings",
        NULL, failure);

    bool ok = result != NULL;
    for (int row = 0; ok && row < PQntuples(result); row++) {
        const char *name = PQgetvalue(result, row, 0);
        const char *text = PQgetvalue(result, row, 1);
        setting_id_t id = SETTING_COUNT;
        if (outside_setting(name, text) != NULL)
            notes_add(notes, "%s", outside_setting(name, text));
        if (strcmp(name, "synchronous_standby_names") == 0)
            read_standby_names(text, settings);
        if (!setting_find(name, &id) || !setting_is_of_server(id))
            continue;
        (void)snprintf(settings->name[id], sizeof settings->name[id], "%s", name);
        ok = value_parse(setting(id), text, &settings->value[id], failure) ||
             fail_at(failure, "the server's setting");
        if (id == SETTING_HUGE_PAGES && strcmp(text, "try") == 0)
            notes_add(notes, "the server has huge_pages = try, and does not report whether it got "
                             "huge pages; it is recorded as off");
    }
    PQclear(result);
    /* The extension defines its parameters only if it was loaded at start-up. */
    settings->value[SETTING_PG_STAT_STATEMENTS] =
        !isnan(settings->value[SETTING_PG_STAT_STATEMENTS_TRACK]);

    double standbys = 0;
    ok = ok && connection_numbers(connection, "SELECT count(*) FROM " STANDBYS, NULL, &standbys, 1,
                                  failure);
    settings->value[SETTING_STANDBYS] =
        standbys > 0 ? fmin(standbys, setting(SETTING_STANDBYS)->max) : NAN;
    return ok;
}

/*
 * The precedence is as at the start of a session: a setting for the role in that database, then one
 * for the role, then one for the database. If our own session has such a setting, it hides the
 * server-wide value, which we then assume to be PostgreSQL's default.
 */
bool server_settings_of_session(connection_t *connection, const char *role_and_database,
                                server_settings_t *settings, notes_t *notes, failure_t *failure)
{
    PGresult *result = connection_query(
        connection,
        "SELECT name, coalesce(theirs, boot_val), theirs IS NULL FROM pg_settings LEFT JOIN LATERAL"
        " (SELECT split_part(pair, '=', 2) theirs FROM pg_db_role_setting, unnest(setconfig) pair"
        " WHERE split_part(pair, '=', 1) = name AND setrole IN (0, ($1::oid[])[1])"
        " AND setdatabase IN (0, ($1::oid[])[2]) ORDER BY setrole DESC, setdatabase DESC LIMIT 1) s"
        " ON true WHERE theirs IS NOT NULL"
        " OR source IN ('database', 'user', 'database user', 'client')",
        role_and_database != NULL ? role_and_database : "{0,0}", failure);
    bool ok = result != NULL;

    for (int row = 0; ok && row < PQntuples(result); row++) {
        const char *name = PQgetvalue(result, row, 0);
        const char *text = PQgetvalue(result, row, 1);
        setting_id_t id = SETTING_COUNT;

        if (!setting_find(name, &id) || !setting_is_of_server(id))
            continue;
        ok = value_parse(setting(id), text, &settings->value[id], failure) ||
             fail_at(failure, "the application's setting");
        if (*PQgetvalue(result, row, 2) == 't')
            notes_add(notes,
                      "our own session's %s hides the server's, so the application is assumed to "
                      "have the default, %s; if that is wrong, give that setting as an option",
                      name, text);
    }
    PQclear(result);
    return ok;
}

/* Times and sizes are passed as integers in the parameter's own unit, which all versions accept. */
static void add_pair(GStrv *pairs, const char *name, setting_id_t id, double value)
{
    const setting_t *kind = setting(id);
    if (kind->bare > 0)
        strings_add(pairs, "%s=%.0f", name, value / kind->bare);
    else
        strings_add(pairs, "%s=%s", name, value_format(kind, value).text);
}

void server_settings_for_session(const scenario_t *scenario, GStrv *pairs)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        if (is_session_setting(id) && is_given(scenario, id))
            add_pair(pairs, setting(id)->name, id, scenario->value[id]);
    }
}

void server_settings_for_cluster(const scenario_t *scenario, const server_settings_t *known,
                                 int most_clients, double wal_budget, GStrv *pairs)
{
    scenario_t wanted = *scenario;
    if (known->value[SETTING_PG_VERSION] > 0)
        scenario_set(&wanted, SETTING_PG_VERSION, known->value[SETTING_PG_VERSION]);
    if (!is_given(scenario, SETTING_SHARED_BUFFERS))
        wanted.value[SETTING_SHARED_BUFFERS] = CLUSTER_SHARED_BUFFERS;
    if (!is_given(scenario, SETTING_MAX_WAL_SIZE))
        wanted.value[SETTING_MAX_WAL_SIZE] = wal_budget;
    if (!is_given(scenario, SETTING_MIN_WAL_SIZE))
        wanted.value[SETTING_MIN_WAL_SIZE] = wanted.value[SETTING_MAX_WAL_SIZE];
    if (!is_given(scenario, SETTING_MAX_CONNECTIONS))
        wanted.value[SETTING_MAX_CONNECTIONS] = fmax(100, most_clients + SPARE_CONNECTIONS);

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        if (known->name[id][0] == '\0' || id == SETTING_DATA_CHECKSUMS)
            continue;
        if (setting(id)->group == GROUP_SERVER || is_given(scenario, id))
            add_pair(pairs, known->name[id], id, wanted.value[id]);
    }
    if (scenario_flag(scenario, SETTING_PG_STAT_STATEMENTS)) {
        strings_add(pairs, "shared_preload_libraries=pg_stat_statements");
        add_pair(pairs, setting_parameter(SETTING_PG_STAT_STATEMENTS_TRACK),
                 SETTING_PG_STAT_STATEMENTS_TRACK,
                 scenario->value[SETTING_PG_STAT_STATEMENTS_TRACK]);
    }
    strings_add(pairs, "autovacuum=off");
    strings_add(pairs, "jit=off");
}

static bool check_one(double actual, const scenario_t *scenario, setting_id_t id, notes_t *notes,
                      failure_t *failure)
{
    const setting_t *kind = setting(id);
    if (fabs(scenario->value[id] - actual) < (kind->type == TYPE_REAL ? 1e-9 : fmax(kind->bare, 1)))
        return true;
    if (scenario->origin[id] < ORIGIN_ROW) {
        notes_add(notes, "the server has %s = %s, which is recorded in place of the file's %s",
                  kind->name, value_format(kind, actual).text,
                  value_format(kind, scenario->value[id]).text);
        return true;
    }
    return fail(failure, FAILURE_INPUT, "the server has %s = %s, not %s%s", kind->name,
                value_format(kind, actual).text, value_format(kind, scenario->value[id]).text,
                kind->group != GROUP_SERVER
                    ? ""
                    : "; measure does not reconfigure a running server, but --bindir starts one");
}

/*
 * Returns a setting about standbys, which can be checked although it is not a parameter. Returns
 * NAN for any other setting.
 */
static double standby_fact(const server_settings_t *settings, setting_id_t id)
{
    const bool is_fact = id == SETTING_STANDBYS || id == SETTING_SYNCHRONOUS_STANDBYS ||
                         id == SETTING_SYNCHRONOUS_METHOD;

    return is_fact ? fmax(settings->value[id], 0) : NAN;
}

bool server_settings_check(const server_settings_t *settings, const scenario_t *scenario,
                           const scenario_t *other, bool in_session, notes_t *notes,
                           failure_t *failure)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const double actual =
            setting_is_of_server(id) ? settings->value[id] : standby_fact(settings, id);

        if (!is_given(scenario, id) || (in_session && is_session_setting(id)))
            continue;
        if (!isnan(actual) && !check_one(actual, scenario, id, notes, failure))
            return false;
        if (isnan(actual) && setting(id)->group == GROUP_SERVER &&
            scenario->origin[id] >= ORIGIN_ROW)
            return fail(failure, FAILURE_INPUT,
                        "this server has no parameter %s, so its runs cannot have that setting",
                        setting(id)->name);
        if (isnan(actual) && setting(id)->group == GROUP_BUILD &&
            scenario->value[id] != other->value[id])
            return fail(failure, FAILURE_INPUT,
                        "%s cannot be varied: it is not a parameter of this server, and only "
                        "labels the rows; give each build its own --bindir, followed by its value",
                        setting(id)->name);
    }
    return true;
}
