/*
 * Connects and runs queries with libpq's asynchronous API, so that a signal or a timeout can end
 * the wait. Much of this file checks connection strings, because a malformed one could leak its
 * password into an error message or onto pgbench's command line.
 */
#include "calibrate/measure/connection.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOGIN_KEYWORDS = 8,
    POLL_MILLISECONDS = 100, /* between checks of the stop flag during a query */
};

typedef struct {
    const char *keywords[LOGIN_KEYWORDS + 1];
    const char *values[LOGIN_KEYWORDS + 1];
} parameters_t;

/* As in psql, a connection string overrides what comes before it. */
static parameters_t parameters_of(const login_t *login)
{
    return (parameters_t){
        {"host", "port", "user", "password", "connect_timeout", "fallback_application_name",
         "dbname", "options"},
        {login->host, login->port, login->user, login->password,
         getenv("PGCONNECT_TIMEOUT") != NULL ? NULL : "10", "walsim", login->database,
         login->options},
    };
}

static bool is_connection_string(const char *database)
{
    return database != NULL &&
           (strchr(database, '=') != NULL || strstr(database, "postgresql://") == database ||
            strstr(database, "postgres://") == database);
}

static bool is_secret(const PQconninfoOption *option)
{
    return option->dispchar[0] == '*' || g_str_has_suffix(option->keyword, "_key");
}

static bool fail_in_libpq(failure_t *failure, failure_kind_t kind, const char *message)
{
    g_autofree char *copy = g_strdup(message);
    return fail(failure, kind, "%s", g_strchomp(copy));
}

static bool refuse_uri(failure_t *failure)
{
    return fail(
        failure, FAILURE_INPUT,
        "--dbname: not a valid connection string; a URI is "
        "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %%40 for an @ in the password, "
        "%%2F for a / and %%25 for a %%");
}

/* Whether libpq seems to have split a URI wrongly, leaving part of its password in this option. */
static bool is_misread(const PQconninfoOption *option)
{
    if (strcmp(option->keyword, "port") == 0)
        return option->val[strspn(option->val, "0123456789,")] != '\0';
    return (strcmp(option->keyword, "host") == 0 &&
            strchr(option->val + (*option->val == '@'), '@') != NULL) ||
           (strcmp(option->keyword, "dbname") == 0 && strchr(option->val, '@') != NULL);
}

static bool is_run_together(const PQconninfoOption *option)
{
    return !is_secret(option) &&
           (strstr(option->val, "password=") != NULL ||
            (strcmp(option->keyword, "options") != 0 &&
             g_regex_match_simple("[;,&]\\s*[\\w ]+=", option->val, G_REGEX_RAW, 0)));
}

static bool check_options(const PQconninfoOption *options, bool is_uri, failure_t *failure)
{
    bool ok = true;

    for (const PQconninfoOption *option = options; option->keyword != NULL; option++) {
        if (option->val != NULL && is_uri && is_misread(option))
            ok = refuse_uri(failure);
        else if (option->val != NULL && is_run_together(option))
            ok = fail(failure, FAILURE_INPUT,
                      "--dbname: other settings would be taken for a part of the %s; separate the "
                      "settings of a connection string with spaces",
                      option->keyword);
        if (option->val == NULL || !is_secret(option))
            continue;
        if (strcmp(option->keyword, "password") != 0)
            ok = fail(failure, FAILURE_INPUT,
                      "--dbname: %s would have to go on pgbench's command line; put it in a "
                      "connection service file",
                      option->keyword);
    }
    return ok;
}

/*
 * This must come before connecting. libpq and the server quote a value that they cannot use, and
 * would reveal a password in it.
 */
bool login_check(const login_t *login, failure_t *failure)
{
    const char *colon = login->database != NULL ? strchr(login->database, ':') : NULL;
    const bool is_uri = colon != NULL &&
                        strcspn(login->database, "=") > (size_t)(colon - login->database) &&
                        (colon[1] == '/' || strchr(colon, '@') != NULL);

    if (is_uri && !g_str_has_prefix(login->database, "postgresql://") &&
        !g_str_has_prefix(login->database, "postgres://"))
        return refuse_uri(failure);
    if (login->port != NULL && login->port[strspn(login->port, "0123456789,")] != '\0')
        return fail(failure, FAILURE_INPUT,
                    "--port needs a number; for a password, use --password, which asks for it");
    if (!is_connection_string(login->database))
        return login->database == NULL ||
               !g_regex_match_simple("/.*@", login->database, G_REGEX_RAW, 0) ||
               refuse_uri(failure);

    char *error = NULL;
    PQconninfoOption *options = PQconninfoParse(login->database, &error);
    if (options == NULL) {
        const bool quotable = error != NULL && !is_uri && strpbrk(login->database, "@:") == NULL &&
                              strstr(login->database, "pass") == NULL &&
                              strstr(login->database, "_key") == NULL;
        fail_in_libpq(failure, FAILURE_INPUT, quotable ? error : "not a valid connection string");
        PQfreemem(error);
        return is_uri ? refuse_uri(failure) : fail_at(failure, "--dbname");
    }
    const bool ok = check_options(options, is_uri, failure);
    PQconninfoFree(options);
    return ok;
}

PGPing login_ping(const login_t *login)
{
    const parameters_t parameters = parameters_of(login);
    return PQpingParams(parameters.keywords, parameters.values, 1);
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

bool connection_open(connection_t *connection, failure_t *failure)
{
    const parameters_t parameters = parameters_of(&connection->login);
    connection_close(connection);
    connection->handle = PQconnectdbParams(parameters.keywords, parameters.values, 1);
    if (connection->handle == NULL)
        return fail_no_memory(failure);
    if (PQstatus(connection->handle) == CONNECTION_OK) {
        PQsetNoticeProcessor(connection->handle, ignore_notice, NULL);
        return true;
    }
    connection->wants_password = PQconnectionNeedsPassword(connection->handle);
    fail_in_libpq(failure, FAILURE_SYSTEM, PQerrorMessage(connection->handle));
    connection_close(connection);
    return fail_at(failure, "cannot connect to the server");
}

void connection_close(connection_t *connection)
{
    PQfinish(connection->handle);
    connection->handle = NULL;
}

static bool fail_lost(connection_t *connection, const char *message, failure_t *failure)
{
    fail(failure, FAILURE_SYSTEM, "lost the connection to the server: %.*s",
         (int)strcspn(message, "\n"), message);
    connection_close(connection);
    return false;
}

/* Waits until a result can be fetched. On failure the connection is closed. */
static bool await_result(connection_t *connection, failure_t *failure)
{
    const double started = omp_get_wtime();
    while (PQisBusy(connection->handle)) {
        if (!not_stopped(connection->stop, failure)) {
            char ignored[256];
            PGcancel *cancel = PQgetCancel(connection->handle);
            (void)PQcancel(cancel, ignored, sizeof ignored);
            PQfreeCancel(cancel);
            connection_close(connection);
            return false;
        }
        if (connection->timeout > 0 && omp_get_wtime() - started > connection->timeout)
            return fail_lost(connection, "it no longer answers", failure);
        struct pollfd input = {.fd = PQsocket(connection->handle), .events = POLLIN};
        (void)poll(&input, 1, POLL_MILLISECONDS);
        if (!PQconsumeInput(connection->handle))
            return fail_lost(connection, PQerrorMessage(connection->handle), failure);
    }
    return true;
}

static bool check_result(const PGresult *result, const char *sql, failure_t *failure)
{
    const ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_EMPTY_QUERY)
        return true;
    const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    return fail(failure, FAILURE_SYSTEM, "the server refused \"%.120s\": %s", sql,
                cause != NULL ? cause : "walsim cannot run this kind of statement");
}

PGresult *connection_query(connection_t *connection, const char *sql, const char *parameter,
                           failure_t *failure)
{
    PGconn *handle = connection->handle;
    if (!PQsendQueryParams(handle, sql, parameter != NULL, NULL, &parameter, NULL, NULL, 0)) {
        fail_lost(connection, PQerrorMessage(handle), failure);
        return NULL;
    }
    /* One statement has one result. Then comes NULL, or for a COPY the same again. */
    PGresult *result = await_result(connection, failure) ? PQgetResult(handle) : NULL;
    if (connection->handle != NULL && await_result(connection, failure)) {
        PQclear(PQgetResult(handle));
        if (check_result(result, sql, failure))
            return result;
    }
    PQclear(result);
    return NULL;
}

bool connection_numbers(connection_t *connection, const char *sql, const char *parameter,
                        double *numbers, int count, failure_t *failure)
{
    PGresult *result = connection_query(connection, sql, parameter, failure);
    if (result == NULL)
        return false;
    for (int i = 0; i < count; i++)
        numbers[i] = PQntuples(result) > 0 ? strtod(PQgetvalue(result, 0, i), NULL) : 0;
    PQclear(result);
    return true;
}

bool connection_run(connection_t *connection, const char *sql, failure_t *failure)
{
    return connection_numbers(connection, sql, NULL, NULL, 0, failure);
}

static void put_pair(GString *pairs, const char *keyword, const char *value)
{
    g_autoptr(GString) escaped = g_string_new(value);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "'", "\\'", 0);
    g_string_append_printf(pairs, "%s='%s' ", keyword, escaped->str);
}

/*
 * We pass on only the options that the user wrote, and not libpq's defaults, which a pgbench with
 * an older libpq might not know. The host and port that we actually reached come after them,
 * because the last of two equal keywords wins. So pgbench reaches the same server even if the user
 * gave a list of hosts, or if its defaults differ from ours.
 */
void connection_describe(const connection_t *connection, const char *application, GStrv settings,
                         GStrv *command)
{
    const PGconn *handle = connection->handle;
    g_autoptr(GString) pairs = g_string_new("");
    if (is_connection_string(connection->login.database)) {
        PQconninfoOption *options = PQconninfoParse(connection->login.database, NULL);
        for (const PQconninfoOption *option = options; option && option->keyword; option++) {
            if (option->val != NULL && !is_secret(option))
                put_pair(pairs, option->keyword, option->val);
        }
        PQconninfoFree(options);
    }
    put_pair(pairs, "host", PQhost(handle));
    put_pair(pairs, "hostaddr", PQhostaddr(handle));
    put_pair(pairs, "port", PQport(handle));
    put_pair(pairs, "user", PQuser(handle));
    put_pair(pairs, "dbname", PQdb(handle));
    put_pair(pairs, "application_name", application);

    g_autoptr(GString) options = g_string_new(PQoptions(handle));
    for (; settings != NULL && *settings != NULL; settings++)
        g_string_append_printf(options, " -c %s", *settings);
    put_pair(pairs, "options", options->str);
    strings_add(command, "%s", pairs->str);
}

const char *connection_password(const connection_t *connection)
{
    return PQconnectionUsedPassword(connection->handle) ? PQpass(connection->handle) : NULL;
}
