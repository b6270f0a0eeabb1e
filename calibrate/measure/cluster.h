/*
 * A throw-away cluster. It listens on no TCP port, and its socket is in a directory that only the
 * server's user can enter, so it needs no password. PostgreSQL refuses to run as root; under root
 * it runs as another user.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_CLUSTER_H
#define WALSIM_CALIBRATE_MEASURE_CLUSTER_H

#include "calibrate/measure/connection.h"
#include "calibrate/measure/scratch.h"

typedef struct {
    const char *bindir;
    const char *directory; /* where the data goes; NULL for the temporary directory */
    const char *run_as;    /* the server's user under root; NULL for nobody */
} cluster_options_t;

/* Starts out as {0}, and is not moved once it is prepared. */
typedef struct {
    path_t bindir;
    const char *parent; /* of `storage` */
    bool changes_user;  /* we are root */
    os_user_t account;  /* the server's user, if it does */
    double wal_budget;  /* bytes of WAL that the disk can spare */
    path_t storage;     /* holds the data and the log */
    path_t meeting;     /* holds the socket's directory */
    path_t data;
    path_t socket;
    path_t log;
    GStrv command; /* that it runs with */
    child_t postmaster;
} cluster_t;

/* Checks the options, and creates nothing. */
bool cluster_prepare(cluster_t *cluster, const cluster_options_t *options, failure_t *failure);

/* Runs initdb. Also takes the PG* variables out of our environment: they mean another server. */
bool cluster_create(cluster_t *cluster, stop_flag_t stop, failure_t *failure);

login_t cluster_login(const cluster_t *cluster);

/* Starts or restarts the server with NAME=VALUE pairs, unless it runs with just these. */
bool cluster_run_with(cluster_t *cluster, GStrv settings, stop_flag_t stop, failure_t *failure);

/* Stops the server, and turns its data checksums from off to on, or from on to off. */
bool cluster_set_checksums(cluster_t *cluster, bool on, stop_flag_t stop, failure_t *failure);

/* After a failure: if the server has crashed, puts what it logged in the failure's place. */
void cluster_explain(cluster_t *cluster, failure_t *failure);

/* Checkpoints, and leaves used segments for the next `bytes` of WAL, as a busy server has. */
bool cluster_ready_wal(connection_t *connection, double bytes, failure_t *failure);

/* Stops the server and removes all that was created. */
void cluster_destroy(cluster_t *cluster, notes_t *notes);

#endif
