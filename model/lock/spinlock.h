/* Spinlocks, and the back-off that they share with an LWLock's wait-list bit (s_lock.c). */
#ifndef WALSIM_MODEL_LOCK_SPINLOCK_H
#define WALSIM_MODEL_LOCK_SPINLOCK_H

#include "model/proc.h"

typedef struct {
    shared_word_t held;
} spinlock_t;

void spinlock_acquire(proc_t *proc, spinlock_t *lock);
void spinlock_release(proc_t *proc, spinlock_t *lock);

/* SpinDelayStatus: one contended acquisition. It starts out zeroed. */
typedef struct {
    int spins;
    picos_t sleep; /* the next one's length; 0 until the first */
} spin_delay_t;

/* One turn of a spin loop, which ends in a sleep when there have been too many. */
void perform_spin_delay(proc_t *proc, spin_delay_t *delay);
/* Such turns, until `bits` of `word` are seen clear. */
void spin_until_clear(proc_t *proc, spin_delay_t *delay, const shared_word_t *word, uint64_t bits);
void finish_spin_delay(proc_t *proc, const spin_delay_t *delay);

#endif
