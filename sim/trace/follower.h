/*
 * A follower runs a simulation and reports what every process is doing, as a series of stretches:
 * intervals in which the process's state does not change. The machine reports events by each task's
 * own clock, which can run ahead, and the follower converts them to the simulation's time.
 *
 * Processes are numbered as the server numbers them, and the clients' threads come after.
 */
#ifndef WALSIM_SIM_TRACE_FOLLOWER_H
#define WALSIM_SIM_TRACE_FOLLOWER_H

#include "sim/study/simulation.h"
#include "sim/trace/process_state.h"

typedef struct {
    picos_t from;
    picos_t to;
    int process;
    process_state_t doing;
    const lwlock_t *lock; /* that it sleeps on or was woken from, or NULL */
    wait_event_t next_wait;
} stretch_t;

/* The start of a cache line's transfer to a process. */
typedef struct {
    const void *line; /* NULL in the WAL buffers */
    int process;
    cpu_id_t cpu;
    picos_t length;
    picos_t stall; /* the transfer, and the time queued before it */
} line_transfer_t;

/* Any of the functions may be NULL. */
typedef struct {
    /* Called once a stretch is over. Those of one process come in order, with no gap. */
    void (*stretch)(void *context, const stretch_t *stretch);
    void (*wake)(void *context, int process, int waker);
    void (*transfer)(void *context, const line_transfer_t *transfer);
    void (*note)(void *context, const note_t *note);
    void *context;
} listener_t;

typedef struct track track_t;

/* It must not be moved while it is open. */
typedef struct {
    simulation_t simulation;
    int process_count;
    listener_t listener;
    monitor_t monitor;
    track_t *tracks; /* by task number */
    int *tasks;      /* by process */
} follower_t;

/* After a failure there is nothing to close. */
bool follower_open(follower_t *follower, const scenario_t *scenario, seed_t seed,
                   listener_t listener, failure_t *failure);

void follower_close(follower_t *follower);

/* The stretch that a process is in, up to the present. */
stretch_t follower_present(follower_t *follower, int process);

/* Ends every stretch at the present time, so that the listener has been told everything so far. */
void follower_cut(follower_t *follower);

#endif
