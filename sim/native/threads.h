/*
 * Creates, runs and measures the native machine. Its tasks see it through model/machine.h.
 *
 * Each task is a thread. A run has three phases: warming up, measuring and stopped. Tasks check for
 * a new phase themselves, whenever they compute, spin or wake. When measuring begins, each copies
 * its own counters. When the run stops, each jumps out of its `main`, whatever locks it holds.
 */
#ifndef WALSIM_SIM_NATIVE_THREADS_H
#define WALSIM_SIM_NATIVE_THREADS_H

#include "sim/native/log.h"

typedef struct {
    int max_tasks;
    double work_cycle;    /* the picoseconds of one cycles_t */
    uint64_t record_size; /* of the workload's largest */
    uint64_t seed;
    bool needs_topology; /* machine_cpu will be called */
    log_t *log;
    /* Each task calls this once, on its own thread, before it does anything that is measured. */
    void (*on_measuring)(void *context, role_t role, void *argument);
    void *context;
} threads_config_t;

/* Returns NULL when memory runs out. The tasks that are spawned on it do not run yet. */
machine_t *threads_create(const threads_config_t *config);
void threads_free(machine_t *machine);

/* Lets the tasks run. Call threads_stop afterwards, even if this fails. */
bool threads_start(machine_t *machine, failure_t *failure);
/* Sleeps while they run. Returns early if one of them has failed. */
void threads_wait(machine_t *machine, picos_t duration);
void threads_begin_measuring(machine_t *machine);
void threads_end_measuring(machine_t *machine);
/* Waits for all to leave. Returns false if a task's system call failed. */
bool threads_stop(machine_t *machine, failure_t *failure);

/* After the stop: how long measuring lasted, and how much of it all backends spent in a wait. */
picos_t threads_measured_time(const machine_t *machine);
double threads_backend_wait(const machine_t *machine, wait_event_t event);

#endif
