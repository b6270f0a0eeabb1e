/* A running server with its benchmark: shared memory, backends, the WAL writer and clients. */
#ifndef WALSIM_MODEL_SERVER_H
#define WALSIM_MODEL_SERVER_H

#include "model/backend.h"
#include "model/microbenchmark.h"
#include "model/replication/replication.h"
#include "model/statement_statistics.h"
#include "model/table/table.h"
#include "model/wal/xlog.h"

struct server {
    server_config_t config;

    /* In shared memory. */
    xlog_ctl_t *xlog;
    xact_ctl_t *xact;
    uint8_t *has_subxids; /* ProcGlobal->subxidStates: one for each backend */
    statement_statistics_t *statistics;
    wal_senders_t *replication;
    pgproc_t *pgprocs;
    lock_partition_t *lock_partitions;
    relation_locks_t relation_locks;
    lwlock_padded_t *buffer_partitions;
    buffer_t *own_buffers; /* one for each backend */
    relation_t relations[WORKLOAD_MAX_TABLES];
    microbenchmark_t *microbenchmark;

    proc_t *procs; /* the backends, the WAL writer, the checkpointer if it has work, walsenders */
    int proc_count;
    client_t *clients;
};

static inline bool server_has_checkpointer(const server_config_t *config)
{
    return config->checkpoints || config->archive_timeout > 0;
}

/* How many tasks the machine must have room for. */
static inline int server_task_count(const server_config_t *config)
{
    return config->clients + 1 + server_has_checkpointer(config) + config->standbys +
           config->client_threads;
}

/*
 * Sets up a server that has been running for a while, and spawns its processes. `phase`, in [0, 1),
 * says where in a WAL segment and a CLOG page it has come to. Returns NULL when memory runs out.
 */
server_t *server_start(machine_t *machine, const server_config_t *config, double phase,
                       observer_t observer);
void server_free(server_t *server);

/* The sum over all processes, but the accesses of the backends alone. */
proc_counters_t server_counters(const server_t *server);

/* Whether some transactions wait for their WAL to be flushed. */
bool commits_wait_for_flush(const server_config_t *config);

/* shared_memory.c: lays out and initialises all that is in shared memory. */
bool shared_memory_create(server_t *server, machine_t *machine, double phase);

#endif
