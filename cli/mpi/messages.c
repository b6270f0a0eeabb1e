#include "config.h"

#include "cli/mpi/messages.h"

#ifdef HAVE_MPI

#include <mpi.h>
#include <time.h>

/* In nanoseconds. Naps grow, so that they add little to a short wait and cost little in a long. */
enum {
    FIRST_NAP = 20000,
    LONGEST_NAP = 2000000,
};

/* Calls from threads go one at a time, which is all that MPI_THREAD_SERIALIZED allows. */
#define IN_TURN _Pragma("omp critical(mpi_post)")

static void take_nap(struct timespec *nap)
{
    nanosleep(nap, NULL);
    if (nap->tv_nsec < LONGEST_NAP)
        nap->tv_nsec += nap->tv_nsec / 8;
}

/* Afterwards MPI_Wait returns at once. */
static void sleep_until_done(MPI_Request request)
{
    for (struct timespec nap = {.tv_nsec = FIRST_NAP};; take_nap(&nap)) {
        int done = 0;
        IN_TURN MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
        if (done)
            return;
    }
}

bool messages_open(world_t *world, failure_t *failure)
{
    int level = MPI_THREAD_SINGLE;

    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &world->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world->size);
    if (world->size == 1)
        return fail(failure, FAILURE_SYSTEM,
                    "MPI finds no other rank; the launcher may belong to another MPI than the one "
                    "that walsim was built with");
    return level >= MPI_THREAD_SERIALIZED ||
           fail(failure, FAILURE_SYSTEM, "this MPI cannot be called from threads");
}

void messages_close(void)
{
    MPI_Finalize();
}

/* A bit in which two ranks differ is set in neither the AND of the values nor of their inverses. */
bool messages_agree(uint64_t value)
{
    const uint64_t own[2] = {value, ~value};
    uint64_t common[2] = {0};

    MPI_Allreduce(own, common, 2, MPI_UINT64_T, MPI_BAND, MPI_COMM_WORLD);
    return common[0] == ~common[1];
}

void message_send(int rank, int tag, const void *bytes, size_t size)
{
    MPI_Request request = MPI_REQUEST_NULL;

    IN_TURN MPI_Isend(bytes, (int)size, MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    IN_TURN MPI_Wait(&request, MPI_STATUS_IGNORE);
}

envelope_t message_receive(void *bytes, size_t size)
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Status status;

    IN_TURN MPI_Irecv(bytes, (int)size, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD,
                      &request);
    sleep_until_done(request);
    IN_TURN MPI_Wait(&request, &status);
    return (envelope_t){status.MPI_SOURCE, status.MPI_TAG};
}

#else /* Every process is alone, and has nobody to write to. */

#include <stdlib.h>

bool messages_open(world_t *world, failure_t *failure)
{
    *world = (world_t){.size = 1};
    return fail(failure, FAILURE_SYSTEM, "this walsim was built without MPI");
}

void messages_close(void)
{
}

bool messages_agree(uint64_t value)
{
    (void)value;
    return true;
}

void message_send(int rank, int tag, const void *bytes, size_t size)
{
    (void)rank, (void)tag, (void)bytes, (void)size;
    abort();
}

envelope_t message_receive(void *bytes, size_t size)
{
    (void)bytes, (void)size;
    abort();
}

#endif
