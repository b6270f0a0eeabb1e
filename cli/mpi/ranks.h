/*
 * walsim as several ranks. Rank 0 runs the command as a lone process would: it alone reads, prints
 * and writes files. The others only run the jobs that its studies send them.
 */
#ifndef WALSIM_CLI_MPI_RANKS_H
#define WALSIM_CLI_MPI_RANKS_H

#include "cli/mpi/messages.h"

typedef struct {
    bool mpi_is_open;
    world_t world; /* a process that works alone is rank 0 of 1 */
    int *idle;     /* on rank 0: each rank's threads that have no job */

} ranks_t;

/*
 * Starts MPI, but only under a launcher. Ranks that cannot share their work each go on alone, and
 * the first of them returns false, with the reason.
 */
bool ranks_join(ranks_t *ranks, int argc, char *const *argv, failure_t *why);

/* For a rank other than 0: runs jobs until rank 0 leaves. */
void ranks_serve(void);

/*
 * For rank 0, at most once: has each other rank start `threads` threads, or for 0 its default,
 * and makes them the workers of the handle.
 */
bool ranks_start_workers(ranks_t *ranks, int threads, walsim_t *walsim, failure_t *failure);

/* Every rank must get here, however the command ended. */
void ranks_leave(ranks_t *ranks);

#endif
