/*
 * Two loops that are not part of PostgreSQL. They make all threads contend for one cache line, so
 * that the simulated machine can be validated against real ones (data/runs/contention).
 */
#ifndef WALSIM_MODEL_MICROBENCHMARK_H
#define WALSIM_MODEL_MICROBENCHMARK_H

#include "model/lock/spinlock.h"

typedef struct {
    _Alignas(PADDED_SIZE) spinlock_t lock;
    shared_word_t guarded;
    _Alignas(PADDED_SIZE) shared_word_t counter;
} microbenchmark_t;

static inline void add_atomically(proc_t *proc, microbenchmark_t *shared)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_MICROBENCHMARK);

    machine_fetch_add(proc->task, &shared->counter, 1);
    machine_activity(proc->task, before);
}

/* The counter is on the lock's cache line, as what PostgreSQL's spinlocks guard mostly is. */
static inline void add_under_spinlock(proc_t *proc, microbenchmark_t *shared)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_MICROBENCHMARK);

    spinlock_acquire(proc, &shared->lock);
    machine_store(proc->task, &shared->guarded, machine_load(proc->task, &shared->guarded) + 1);
    spinlock_release(proc, &shared->lock);
    machine_activity(proc->task, before);
}

#endif
