/* Our own connection to the server, whose queries can be interrupted, and pgbench's way there. */
#ifndef WALSIM_CALIBRATE_MEASURE_CONNECTION_H
#define WALSIM_CALIBRATE_MEASURE_CONNECTION_H

#include <libpq-fe.h>

#include "calibrate/measure/child.h"

#define LOOK_PATIENCE 10.0 /* seconds, for a query that only looks at the server */

/* What is NULL is left to libpq's variables, files and defaults. */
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
    double patience;     /* seconds that a query may take; 0 is any time */
    bool wants_password; /* the last attempt failed for the lack of one */
    PGconn *handle;      /* NULL while it is closed */
} connection_t;

/* Checks a login's connection string, and tells whether it holds a password. */
bool login_check(const login_t *login, bool *holds_password, failure_t *failure);

/* Whether a server answers there, and what it says. */
PGPing login_ping(const login_t *login);

/* Opens it, or opens it anew. */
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
 * Adds one word: a connection string that leads another program to this very server, with no secret
 * in it. Its sessions are called `application`, and start with the NAME=VALUE pairs of `settings`.
 */
void connection_describe(const connection_t *connection, const char *application, GStrv settings,
                         GStrv *command);

/* The password that the login used, wherever it came from, or NULL. */
const char *connection_password(const connection_t *connection);

#endif
