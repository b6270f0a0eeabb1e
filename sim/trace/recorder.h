/* The recorder collects raw events while a simulation runs. arrange.c makes a recording of them. */
#ifndef WALSIM_SIM_TRACE_RECORDER_H
#define WALSIM_SIM_TRACE_RECORDER_H

#include "sim/trace/follower.h"
#include "sim/trace/recording.h"

/* A growing array. Starts out as {0}. */
typedef struct {
    void *items;
    size_t count;
    size_t capacity;
} vector_t;

/* One hold of a lock, which is still identified by its address. */
typedef struct {
    const void *lock;
    hold_t hold;
} raw_hold_t;

typedef struct {
    vector_t held; /* of raw_hold_t, not yet released */
    lsn_t writing; /* where its pwrite ends */
} holdings_t;

/* Times are the simulation's. It must not be moved while it is open. */
typedef struct {
    follower_t follower;
    holdings_t *holdings; /* by process */
    positions_t before;   /* up to the window's start */
    bool recording;
    bool out_of_memory;

    vector_t stretches;
    vector_t holds;
    vector_t wakes;
    vector_t arrivals;
    vector_t finishes;
    vector_t moves; /* of positions_t; a position that did not move is 0 */
} recorder_t;

/* After a failure there is nothing to close. */
bool recorder_open(recorder_t *recorder, const scenario_t *scenario, seed_t seed,
                   failure_t *failure);
void recorder_close(recorder_t *recorder);

/* Begins and ends the window at the present time. */
void recorder_start(recorder_t *recorder);
void recorder_stop(recorder_t *recorder);

/* Raises each position to the one in `move`. */
void positions_advance(positions_t *positions, const positions_t *move);

/* arrange.c: fills in a recording whose start and length are set. Fails for lack of memory. */
bool recorder_arrange(recorder_t *recorder, recording_t *recording);

#endif
