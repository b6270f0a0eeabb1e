/*
 * Messages between ranks: all that walsim asks of MPI. Any thread may send and receive. A rank that
 * waits here sleeps, where MPI's own calls would spin on a CPU that a simulation needs.
 *
 * Nothing reports an error, as MPI ends all the ranks when it meets one.
 */
#ifndef WALSIM_SIM_REMOTE_POST_H
#define WALSIM_SIM_REMOTE_POST_H

#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"

typedef struct {
    int rank;
    int size;
} world_t;

/* Starts MPI. A failure says why ranks cannot work together; post_close is due all the same. */
bool post_open(world_t *world, failure_t *failure);
void post_close(void);

/* Whether all ranks give the same value. Each must call it. */
bool post_agree(uint64_t value);

void post_send(int rank, int tag, const void *bytes, size_t size);

typedef struct {
    int rank;
    int tag;
} envelope_t;

/* Waits for a message of at most `size` bytes, from any rank. */
envelope_t post_receive(void *bytes, size_t size);

#endif
