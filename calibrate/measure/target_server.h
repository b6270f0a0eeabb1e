/*
 * The target server is the one being measured: either the user's running server or a throw-away
 * cluster. This module also tracks what we create on it, so that all of it can be removed.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_TARGET_SERVER_H
#define WALSIM_CALIBRATE_MEASURE_TARGET_SERVER_H

#include "calibrate/measure/cluster.h"
#include "calibrate/measure/pgbench.h"
#include "calibrate/measure/server_settings.h"

typedef struct {
    unsigned number;           /* distinguishes the target servers of one command */
    login_t login;             /* of a running server */
    cluster_options_t cluster; /* with a bindir, a throw-away server instead */
    GStrv parameters;          /* further NAME=VALUE pairs for the throw-away server */
    const char *pgbench;       /* NULL for the bindir's, or else the one on PATH */

    /* Asks for a password if the server wants one that libpq lacks. May be NULL, or return NULL. */
    const char *(*ask_password)(void);
} target_options_t;

/* Initialize it to {.options = ..., .notes = ...}. It must not be moved. */
typedef struct {
    const target_options_t *options;
    notes_t *notes;
    int most_clients;
    cluster_t cluster;
    connection_t connection;
    pgbench_t pgbench; /* its tag also names our schema */
    server_settings_t settings;
    bool is_local;          /* it runs on this host */
    bool is_shared;         /* other programs keep this host busy */
    bool has_schema;        /* our schema exists, or might exist */
    bool has_run;           /* pgbench has connected */
    const recipe_t *tables; /* the recipe whose tables exist, or NULL */
} target_server_t;

static inline bool target_is_throw_away(const target_server_t *target)
{
    return target->options->cluster.bindir != NULL;
}

/* Checks the options, and reads a running server's settings. It changes and starts nothing. */
bool target_open(target_server_t *target, failure_t *failure);

/* Fails unless the sessions of a running server get the settings that they ask for at start-up. */
bool target_check_options(const target_server_t *target, failure_t *failure);

/* Fails if what we would create or write on a running server could reach logical replication. */
bool target_check_replication(target_server_t *target, failure_t *failure);

/* From here on there is something to clean up, so signal handlers must only set `stop`. */
bool target_begin(target_server_t *target, stop_flag_t stop, failure_t *failure);

/* Gives the server the scenario's settings, as far as we may, and reads back what it has. */
bool target_configure(target_server_t *target, const scenario_t *scenario, failure_t *failure);

/* Creates the recipe's tables unless they exist, and resets them. Call target_configure first. */
bool target_create_tables(target_server_t *target, const recipe_t *recipe, failure_t *failure);

/*
 * Removes all that was created. `failure` is the error that ended the work, or NULL. If a
 * throw-away server crashed, its message is replaced by one that says so.
 */
void target_close(target_server_t *target, failure_t *failure);

#endif
