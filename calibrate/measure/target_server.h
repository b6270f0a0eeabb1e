/* The server that is measured, be it the user's or a throw-away one, and all that we put on it. */
#ifndef WALSIM_CALIBRATE_MEASURE_TARGET_SERVER_H
#define WALSIM_CALIBRATE_MEASURE_TARGET_SERVER_H

#include "calibrate/measure/cluster.h"
#include "calibrate/measure/pgbench.h"
#include "calibrate/measure/server_settings.h"

typedef struct {
    unsigned number;           /* among the sites of one call */
    login_t login;             /* of a running server */
    cluster_options_t cluster; /* with a bindir, a throw-away server instead */
    GStrv parameters;          /* further NAME=VALUE pairs for the throw-away server */
    const char *pgbench;       /* NULL for the bindir's, or else the one on PATH */

    /* Called if the server wants a password that libpq lacks. May be NULL, or return it. */
    const char *(*ask_password)(void);
} target_options_t;

/* Starts out as {.options = ..., .notes = ...}, and is not moved. */
typedef struct {
    const target_options_t *options;
    notes_t *notes;
    int most_clients;
    cluster_t cluster;
    connection_t connection;
    pgbench_t pgbench; /* its tag also names our schema */
    server_settings_t settings;
    bool is_here;           /* on this host */
    bool is_shared;         /* and that with other busy programs */
    bool has_schema;        /* or may have */
    bool has_run;           /* pgbench has connected */
    const recipe_t *tables; /* the recipe whose tables exist, or NULL */
} target_server_t;

static inline bool target_is_throw_away(const target_server_t *target)
{
    return target->options->cluster.bindir != NULL;
}

/* Checks the options, and looks at a running server. Changes nothing there, and starts none. */
bool target_open(target_server_t *target, failure_t *failure);

/* Fails unless the sessions of a running server get the settings that they ask for at start-up. */
bool target_check_options(const target_server_t *target, failure_t *failure);

/* Fails if what we would create or write on a running server could reach logical replication. */
bool target_check_replication(target_server_t *target, failure_t *failure);

/* From here on there is something to clean up, so signals must only set `stop`. */
bool target_begin(target_server_t *target, stop_flag_t stop, failure_t *failure);

/* Gives the server the scenario's settings, as far as we may, and reads back what it has. */
bool target_configure(target_server_t *target, const scenario_t *scenario, failure_t *failure);

/* Then creates the recipe's tables, unless they are there, and resets them. */
bool target_create_tables(target_server_t *target, const recipe_t *recipe, failure_t *failure);

/* Removes all that was created. `failure` is why the work ended, which may be improved, or NULL. */
void target_close(target_server_t *target, failure_t *failure);

#endif
