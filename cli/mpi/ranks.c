/*
 * 1. Rank 0 sends each other rank START, and is told how many threads it has.
 * 2. It sends a JOB only to a rank with an idle thread, which answers with the OUTCOME. So a job
 *    never queues behind a long one, and a send never waits for a simulation.
 * 3. It sends STOP when no job is out. That can also come in place of START.
 *
 * A simulation that fails is an outcome like any other. If a rank dies, the launcher ends the rest.
 */
#include "cli/mpi/ranks.h"

#include <glib.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "base/fingerprint.h"
#include "base/hash.h"
#include "cli/mpi/launcher.h"

enum {
    TAG_START,
    TAG_JOB,
    TAG_OUTCOME,
    TAG_STOP,
};

/* Jobs travel as bytes, and must meet the same model on the same kind of CPU. */
static uint64_t hash_of_build(void)
{
    const uint64_t layout = (uint64_t)walsim_job_size() << 32 | walsim_outcome_size();

    return hash_bytes(HASH_START ^ layout, build_fingerprint, strlen(build_fingerprint));
}

static uint64_t hash_of_arguments(int argc, char *const *argv)
{
    uint64_t hash = HASH_START;

    for (int i = 1; i < argc; i++)
        hash = hash_bytes(hash, argv[i], strlen(argv[i]) + 1);
    return hash;
}

bool ranks_join(ranks_t *ranks, int argc, char *const *argv, failure_t *why)
{
    world_t world = {0};

    *ranks = (ranks_t){.mpi_is_open = launcher_wants_mpi(), .world.size = 1};
    if (!ranks->mpi_is_open)
        return true;
    if (!messages_open(&world, why))
        return world.rank != 0;
    if (!messages_agree(hash_of_build()))
        return world.rank != 0 ||
               fail(why, FAILURE_SYSTEM, "the ranks are different builds of walsim");
    /* Ranks that were given different commands are meant to run one each. */
    if (messages_agree(hash_of_arguments(argc, argv)))
        ranks->world = world;
    return true;
}

/* Of a rank's idle threads one listens, and the others wait for their turn. */
static bool next_job(void *job, bool *stopped)
{
    bool has_job = false;

#pragma omp critical(mpi_listener)
    {
        has_job = !*stopped && message_receive(job, walsim_job_size()).tag == TAG_JOB;
        *stopped = !has_job;
    }
    return has_job;
}

void ranks_serve(void)
{
    int wanted = 0;
    bool stopped = false;

    if (message_receive(&wanted, sizeof wanted).tag == TAG_STOP)
        return;
#pragma omp parallel num_threads(wanted > 0 ? wanted : omp_get_max_threads())
    {
        const int threads = omp_get_num_threads();
        g_autofree void *job = g_malloc(walsim_job_size());
        g_autofree void *outcome = g_malloc(walsim_outcome_size());

        if (omp_get_thread_num() == 0)
            message_send(0, TAG_START, &threads, sizeof threads);
        while (next_job(job, &stopped)) {
            walsim_run_job(job, outcome);
            message_send(0, TAG_OUTCOME, outcome, walsim_outcome_size());
        }
    }
}

/* To the rank with the most idle threads, so that a few jobs do not share one machine's cores. */
static void send_job(void *context, const walsim_job_t *job)
{
    ranks_t *ranks = context;
    int idlest = 1;

    for (int rank = 2; rank < ranks->world.size; rank++)
        if (ranks->idle[rank] > ranks->idle[idlest])
            idlest = rank;
    ranks->idle[idlest]--;
    message_send(idlest, TAG_JOB, job->bytes, walsim_job_size());
}

static void receive_outcome(void *context, void *outcome)
{
    ranks_t *ranks = context;

    ranks->idle[message_receive(outcome, walsim_outcome_size()).rank]++;
}

bool ranks_start_workers(ranks_t *ranks, int threads, walsim_t *walsim, failure_t *failure)
{
    const int size = ranks->world.size;

    if (size == 1)
        return true;
    ranks->idle = calloc((size_t)size, sizeof *ranks->idle);
    if (ranks->idle == NULL)
        return fail_no_memory(failure);

    walsim_workers_t workers = {
        .processes = size - 1, .send = send_job, .receive = receive_outcome, .context = ranks};
    for (int rank = 1; rank < size; rank++)
        message_send(rank, TAG_START, &threads, sizeof threads);
    for (int answers = 1; answers < size; answers++) {
        int started = 0;
        const envelope_t envelope = message_receive(&started, sizeof started);
        ranks->idle[envelope.rank] = started;
        workers.threads += started;
    }
    walsim_use_workers(walsim, &workers);
    return true;
}

void ranks_leave(ranks_t *ranks)
{
    for (int rank = 1; ranks->world.rank == 0 && rank < ranks->world.size; rank++)
        message_send(rank, TAG_STOP, NULL, 0);
    if (ranks->mpi_is_open)
        messages_close();
    free(ranks->idle);
}
