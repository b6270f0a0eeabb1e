/* Lightweight locks (lwlock.c). */
#ifndef WALSIM_MODEL_LOCK_LWLOCK_H
#define WALSIM_MODEL_LOCK_LWLOCK_H

#include "model/proc.h"

/* The bits of the state, placed as in version 18. */
#define LW_VAL_SHARED UINT64_C(1)
#define LW_VAL_EXCLUSIVE (UINT64_C(1) << 18)
#define LW_HOLDERS (2 * LW_VAL_EXCLUSIVE - 1)
#define LW_FLAG_LOCKED (UINT64_C(1) << 29) /* the wait-list bit */
#define LW_FLAG_RELEASE_OK (UINT64_C(1) << 30)
#define LW_FLAG_HAS_WAITERS (UINT64_C(1) << 31)

struct lwlock {
    shared_word_t state;
    pgproc_t *head; /* the wait list */
    pgproc_t *tail;
    wait_event_t event;
    int last_holder; /* a process number, for diagnosis and assertions only */
};

typedef struct {
    _Alignas(PADDED_SIZE) lwlock_t lock;
} lwlock_padded_t;

void lwlock_initialize(lwlock_t *lock, wait_event_t event);

/* Returns whether the lock came without sleeping. */
bool lwlock_acquire(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode);
bool lwlock_conditional_acquire(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode);
/* Takes the lock exclusively, or sleeps until it has been released and returns false. */
bool lwlock_acquire_or_wait(proc_t *proc, lwlock_t *lock);
void lwlock_release(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode);
/* The same, with one subtraction that also takes `more` from the state's upper half. */
void lwlock_release_and_subtract(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode, uint64_t more);
bool lwlock_is_held_exclusively(proc_t *proc, const lwlock_t *lock);

/* LWLockHeldByMeInMode, for assertions. It takes no time, and cannot tell sharers apart. */
static inline bool lwlock_held_by_me(const proc_t *proc, const lwlock_t *lock, lwlock_mode_t mode)
{
    const uint64_t holders = LOAD_UNLOCKED(lock->state.value) & LW_HOLDERS;

    if (mode == LW_SHARED)
        return holders > 0 && holders < LW_VAL_EXCLUSIVE;
    return holders == LW_VAL_EXCLUSIVE && LOAD_UNLOCKED(lock->last_holder) == proc->number;
}

/*
 * An exclusive holder can publish its progress in a variable on the lock's cache line, and others
 * can wait for that to change. The WAL insertion locks use this for insertingAt.
 */

/* Waits until the lock is free (true), or the variable differs from `seen`, which it updates. */
bool lwlock_wait_for_var(proc_t *proc, lwlock_t *lock, const shared_word_t *variable,
                         uint64_t *seen);
void lwlock_update_var(proc_t *proc, lwlock_t *lock, shared_word_t *variable, uint64_t value);
void lwlock_release_clear_var(proc_t *proc, lwlock_t *lock, shared_word_t *variable);

#endif
