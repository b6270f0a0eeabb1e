/* Starts the server's processes and the benchmark's clients, and sums their counters. */
#include "model/server.h"

#include <stdlib.h>

/* InitProcess */
static bool start_proc(server_t *server, machine_t *machine, int number, observer_t observer)
{
    const bool is_backend = number < server->config.clients;
    const double working_set = server->config.working_set;
    proc_t *proc = &server->procs[number];

    *proc = (proc_t){
        .server = server,
        .config = &server->config,
        .xlog = server->xlog,
        .shared = &server->pgprocs[number],
        .observer = observer,
        .number = number,
        /* Where a process that has been running for a while has got to. */
        .spins_per_delay = server->config.spins_per_delay,
    };
    const int sender = number - (server->proc_count - server->config.standbys);
    void (*const auxiliary)(void *) =
        number == server->config.clients ? wal_writer_main : checkpointer_main;

    if (is_backend)
        proc->task = machine_spawn(machine, ROLE_BACKEND, working_set, backend_main, proc);
    else
        proc->task = machine_spawn(machine, ROLE_AUXILIARY, server->config.small_working_set,
                                   sender >= 0 ? wal_sender_main : auxiliary, proc);
    if (sender >= 0)
        server->replication->senders[sender].latch.owner = proc->task;
    proc->shared->task = proc->task;
    proc->shared->number = number;
    return proc->task != NULL;
}

static bool start_client(server_t *server, machine_t *machine, int number)
{
    const server_config_t *config = &server->config;
    client_t *client = &server->clients[number];

    client->config = config;
    client->task =
        machine_spawn(machine, ROLE_CLIENT, config->small_working_set, client_main, client);
    for (int backend = number; backend < config->clients; backend += config->client_threads)
        server->procs[backend].client = client->task;
    return client->task != NULL;
}

static bool start_processes(server_t *server, machine_t *machine, observer_t observer)
{
    for (int i = 0; i < server->proc_count; i++)
        if (!start_proc(server, machine, i, observer))
            return false;
    server->xlog->wal_writer_latch.owner = server->procs[server->config.clients].task;
    if (server_has_checkpointer(&server->config))
        server->xlog->checkpointer_latch.owner = server->procs[server->config.clients + 1].task;

    for (int i = 0; i < server->config.client_threads; i++)
        if (!start_client(server, machine, i))
            return false;
    return true;
}

server_t *server_start(machine_t *machine, const server_config_t *config, double phase,
                       observer_t observer)
{
    server_t *server = calloc(1, sizeof *server);
    if (server == NULL)
        return NULL;

    server->config = *config;
    server->proc_count = server_task_count(config) - config->client_threads;
    server->procs = aligned_alloc(PADDED_SIZE, (size_t)server->proc_count * sizeof *server->procs);
    server->clients = calloc((size_t)config->client_threads + 1, sizeof *server->clients);
    if (server->procs == NULL || server->clients == NULL ||
        !shared_memory_create(server, machine, phase) ||
        !start_processes(server, machine, observer)) {
        server_free(server);
        return NULL;
    }
    return server;
}

void server_free(server_t *server)
{
    if (server == NULL)
        return;
    free(server->procs);
    free(server->clients);
    free(server);
}

proc_counters_t server_counters(const server_t *server)
{
    proc_counters_t sum = {0};
    for (int i = 0; i < server->proc_count; i++) {
        const proc_counters_t *counters = &server->procs[i].counters;
        sum.transactions += counters->transactions;
        sum.wal_records += counters->wal_records;
        sum.wal_bytes += counters->wal_bytes;
        sum.image_bytes += counters->image_bytes;
        sum.round_trips += counters->round_trips;
        sum.wal_buffers_full += counters->wal_buffers_full;
        sum.finished += counters->finished;
        sum.latency += counters->latency;
        sum.unasked += counters->unasked;
        sum.stalls += counters->stalls;
        sum.stall_time += counters->stall_time;
        for (access_t access = 0; access < ACCESS_COUNT && i < server->config.clients; access++)
            sum.accesses[access] += counters->accesses[access];
    }
    return sum;
}
