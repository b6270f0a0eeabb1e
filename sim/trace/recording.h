/*
 * A recording of a short window of one simulation, after its warm-up: what every process did, who
 * held the locks, who waited for them, who woke whom, and how the WAL's positions moved. It is
 * plain data, and outlives the simulation. Times are picoseconds from the window's start, and lie
 * within the window.
 */
#ifndef WALSIM_SIM_TRACE_RECORDING_H
#define WALSIM_SIM_TRACE_RECORDING_H

#include "model/proc.h"
#include "scenario/scenario.h"
#include "sim/trace/process_state.h"

enum {
    NO_LOCK = -1,
    RECORDING_DEFAULT_EVENTS = 200000,
};

typedef struct {
    uint64_t seed;  /* as a study's: the recording is of that study's first replication */
    picos_t skip;   /* between the warm-up and the window */
    picos_t length; /* 0: a few transactions, but at most some milliseconds */
    /* The window ends early once about this many spans, holds, waits and fetches are kept. 0: the
     * default.
     */
    size_t most_events;
    /* If set, the window starts shortly before a backend comes to `trigger`. See trigger.h. */
    bool triggered;
    timeline_kind_t trigger;
} recording_options_t;

/* A stretch in which a process did one thing. */
typedef struct {
    picos_t from;
    picos_t to;
    int process;
    int lock; /* the LWLock that it sleeps on or was woken from, or NO_LOCK */
    process_state_t doing;
} time_span_t;

typedef struct {
    picos_t from;
    picos_t to;
    int process;
    int lock;
    bool shared; /* such holds can overlap */
} hold_t;

/*
 * A process spins for a lock, or is in its queue. A waker takes a sleeper off the queue, and its
 * wait then lasts until it runs again.
 */
typedef struct {
    picos_t from;
    picos_t to;
    picos_t dequeued; /* `to`, unless there is a waker */
    int process;
    int lock;
    int waker; /* a process, or NO_TASK */
    lwlock_mode_t mode;
    int64_t rank; /* a queue is in the rising order of this */
} lock_wait_t;

typedef struct {
    picos_t time;
    int waker; /* a process, or NO_TASK for a timer */
    int woken;
} wake_t;

/* A process waits for a lock's cache line to reach its CPU. */
typedef struct {
    picos_t from;
    picos_t to;
    int process;
    cpu_id_t cpu;
} fetch_t;

/* A transaction has ended. */
typedef struct {
    picos_t time;
    int process;
} finish_t;

/*
 * The WAL's positions from `time` on. The WAL buffers hold the pages below `initialized`, and are
 * full when that is their whole size above `write`.
 */
typedef struct {
    picos_t time;
    lsn_t insert;
    lsn_t write;
    lsn_t flush;
    lsn_t initialized;
} positions_t;

typedef struct {
    label_t name; /* "backend 3", "WAL writer", "client 3" */
    role_t role;
    const time_span_t *spans; /* in order, with no gap from 0 to the window's end */
    size_t span_count;
} recorded_process_t;

typedef struct {
    label_t name; /* "WALInsert 3", "WALWrite", "insertpos_lck" */
    awaited_t kind;
    const hold_t *holds; /* by their starts */
    size_t hold_count;
    double held;   /* the share of the window in which somebody held it */
    double waited; /* how many processes slept on it, on average */
} recorded_lock_t;

typedef struct {
    picos_t start; /* in the simulation's time */
    picos_t length;
    bool cut_short; /* by most_events */
    /* No backend reached the trigger state, so the window is an ordinary one. */
    bool missed_trigger;
    const time_span_t *trigger; /* the span that the trigger found, or NULL */
    int cpus;
    int sockets;
    uint64_t ring_bytes;

    recorded_process_t *processes; /* the backends, the auxiliaries, the clients' threads */
    int process_count;
    int backend_count;

    /*
     * First the insertion locks, then single locks such as WALWrite and WALBufMapping, then
     * anything else for which a process waited.
     */
    recorded_lock_t *locks;
    int lock_count;
    int insertion_lock_count;
    int fetched_lock; /* insertpos_lck or ProcArray, whichever's cache line was waited for more */

    time_span_t *spans; /* by process, then by time */
    size_t span_count;
    hold_t *holds; /* by lock, then by time */
    size_t hold_count;
    lock_wait_t *waits; /* in the order of leaving the queues */
    size_t wait_count;
    fetch_t *fetches; /* of fetched_lock's cache line, in the order of asking */
    size_t fetch_count;
    wake_t *wakes; /* by time, like the next two */
    size_t wake_count;
    finish_t *finishes;
    size_t finish_count;
    positions_t *positions; /* the first is at time 0 */
    size_t position_count;
} recording_t;

/* After a failure there is nothing to free. */
bool recording_make(const scenario_t *scenario, const recording_options_t *options,
                    recording_t *recording, failure_t *failure);

void recording_free(recording_t *recording);

/* Look up the state at a time within the window. */
const time_span_t *recording_span_at(const recording_t *recording, int process, picos_t time);
const positions_t *recording_positions_at(const recording_t *recording, picos_t time);

#endif
