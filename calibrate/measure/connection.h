/*
 * walsim's own libpq connection to the server. Its queries can time out or be interrupted. It also
 * builds the connection string with which pgbench reaches the same server.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_CONNECTION_H
#define WALSIM_CALIBRATE_MEASURE_CONNECTION_H

#include <libpq-fe.h>

#include "calibrate/measure/child.h"

#define QUERY_TIMEOUT 10.0 /* seconds, for a query that only reads the server's state */

/* For a field that is NULL, libpq uses its environment variables, files and defaults. */
typedef struct {
    const char *host;
    const char *port;
    const char *user;
    const char *database; /* a name, a connection string or a URI */
    const char *password;
    const char *options; /* for the server, at start-up */
} login_t;

typedef struct {
    login_t login;
    stop_flag_t stop;
    double timeout;      /* seconds that a query may take; 0 means no limit */
    bool wants_password; /* the last attempt failed because it had no password */
    PGconn *handle;      /* NULL while it is closed */
} connection_t;

/* Checks a login's connection string. */
bool login_check(const login_t *login, failure_t *failure);

/* Pings the server, as pg_isready does. */
PGPing login_ping(const login_t *login);

/* Opens the connection, closing it first if it is open. */
bool connection_open(connection_t *connection, failure_t *failure);

void connection_close(connection_t *connection);

/* Runs one statement, in which $1 is `parameter` unless that is NULL. NULL on failure. */
PGresult *connection_query(connection_t *connection, const char *sql, const char *parameter,
                           failure_t *failure);

/* The same, keeping only the first `count` columns of the first row, which are numbers. */
bool connection_numbers(connection_t *connection, const char *sql, const char *parameter,
                        double *numbers, int count, failure_t *failure);

/* Runs one statement for its effect. */
bool connection_run(connection_t *connection, const char *sql, failure_t *failure);

/*
 * Appends to `command` a connection string that leads to the same server and holds no secrets.
 * Sessions that use it get `application` as their application_name, and start with the NAME=VALUE
 * pairs of `settings`.
 */
void connection_describe(const connection_t *connection, const char *application, GStrv settings,
                         GStrv *command);

/* The password that the login used, wherever it came from, or NULL. */
const char *connection_password(const connection_t *connection);

#endif
