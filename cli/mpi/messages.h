/*
 * Messages between ranks: all that walsim asks of MPI. Any thread may send and receive. A rank that
 * waits here sleeps, where MPI's own calls would spin on a CPU that a simulation needs.
 *
 * Nothing reports an error, as MPI ends all the ranks when it meets one.
 */
#ifndef WALSIM_CLI_MPI_MESSAGES_H
#define WALSIM_CLI_MPI_MESSAGES_H

#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"

typedef struct {
    int rank;
    int size;
} world_t;

/* Starts MPI. A failure says why ranks cannot work together; messages_close is due all the same. */
bool messages_open(world_t *world, failure_t *failure);
void messages_close(void);

/* Whether all ranks give the same value. Each must call it. */
bool messages_agree(uint64_t value);

void message_send(int rank, int tag, const void *bytes, size_t size);

typedef struct {
    int rank;
    int tag;
} envelope_t;

/* Waits for a message of at most `size` bytes, from any rank. */
envelope_t message_receive(void *bytes, size_t size);

#endif
