/* The recorder collects raw events while a simulation runs. arrange.c makes a recording of them. */
#ifndef WALSIM_SIM_TRACE_RECORDER_H
#define WALSIM_SIM_TRACE_RECORDER_H

#include "sim/trace/follower.h"
#include "sim/trace/lock_log.h"

typedef struct {
    picos_t start;
    picos_t length;
} window_t;

/* Times are the simulation's. It must not be moved while it is open. */
typedef struct {
    follower_t follower;
    lock_log_t locks;
    lsn_t *writing;     /* by process: where its pwrite ends */
    positions_t latest; /* of all that have been noted */
    positions_t before; /* up to the window's start */
    bool recording;
    size_t forget_at; /* outside a window: how many holds, waits and fetches may gather */

    vector_t stretches;
    vector_t wakes;
    vector_t insertpos_fetches;
    vector_t proc_array_fetches;
    vector_t finishes;
    vector_t moves; /* of positions_t; a position that did not move is 0 */
} recorder_t;

/* After a failure there is nothing to close. */
bool recorder_open(recorder_t *recorder, const scenario_t *scenario, seed_t seed,
                   failure_t *failure);
void recorder_close(recorder_t *recorder);

/*
 * Runs on to a window, and records it. Once it is longer than `shortest`, it ends early at about
 * `most_events`. A later window may follow. After a failure there is no recording to free.
 */
bool recorder_record(recorder_t *recorder, window_t window, picos_t shortest, size_t most_events,
                     recording_t *recording, failure_t *failure);

/* Raises each position to the one in `move`. */
void positions_advance(positions_t *positions, const positions_t *move);

/* arrange.c: fills in a recording whose start and length are set. Fails for lack of memory. */
bool recorder_arrange(recorder_t *recorder, recording_t *recording);

#endif
