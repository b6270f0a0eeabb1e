/*
 * A temporary ("throw-away") PostgreSQL cluster for benchmarks. It listens on no TCP port, and its
 * socket is in a directory that only the server's user can enter, so it needs no password.
 * PostgreSQL refuses to run as root, so under root it runs as another user.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_CLUSTER_H
#define WALSIM_CALIBRATE_MEASURE_CLUSTER_H

#include "calibrate/measure/connection.h"
#include "calibrate/measure/scratch.h"

typedef struct {
    const char *bindir;
    const char *directory; /* where the data goes; NULL for the temporary directory */
    const char *run_as;    /* the server's user under root; NULL means the user "nobody" */
} cluster_options_t;

/* Initialize it to {0}. It must not be moved after cluster_prepare. */
typedef struct {
    path_t bindir;
    const char *parent;   /* the directory in which `storage` is created */
    bool changes_user;    /* we are root */
    os_user_t account;    /* the server's user, if changes_user */
    double wal_budget;    /* bytes of WAL that the disk can spare */
    path_t storage;       /* holds the data and the log */
    path_t socket_parent; /* holds the socket's directory */
    path_t data;
    path_t socket;
    path_t log;
    GStrv command; /* the command line of the running server */
    child_t postmaster;
} cluster_t;

/* Checks the options, and creates nothing. */
bool cluster_prepare(cluster_t *cluster, const cluster_options_t *options, failure_t *failure);

/* Runs initdb. Also unsets our PG* environment variables, which refer to some other server. */
bool cluster_create(cluster_t *cluster, stop_flag_t stop, failure_t *failure);

login_t cluster_login(const cluster_t *cluster);

/* Starts or restarts the server with NAME=VALUE settings, unless it already runs with them. */
bool cluster_run_with(cluster_t *cluster, GStrv settings, stop_flag_t stop, failure_t *failure);

/* Stops the server, and turns its data checksums from off to on, or from on to off. */
bool cluster_set_checksums(cluster_t *cluster, bool on, stop_flag_t stop, failure_t *failure);

/* Call it after a failure. If the server has crashed, its log replaces the failure's message. */
void cluster_explain(cluster_t *cluster, failure_t *failure);

/*
 * Runs a checkpoint, and makes sure that recycled segments are ready for the next `bytes` of WAL,
 * as they are on a server that has been busy for a while.
 */
bool cluster_preallocate_wal(connection_t *connection, double bytes, failure_t *failure);

/* Stops the server and removes all that was created. */
void cluster_destroy(cluster_t *cluster, notes_t *notes);

#endif
