/* An LWLock's list of sleeping processes. Only the LWLock code uses it. */
#ifndef WALSIM_MODEL_LOCK_WAIT_LIST_H
#define WALSIM_MODEL_LOCK_WAIT_LIST_H

#include "model/lock/lwlock.h"

void wait_list_lock(proc_t *proc, lwlock_t *lock);
void wait_list_unlock(proc_t *proc, lwlock_t *lock);

/* LWLockQueueSelf, LWLockDequeueSelf, and the sleep that follows queueing. */
void wait_list_queue_self(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode);
void wait_list_dequeue_self(proc_t *proc, lwlock_t *lock);
void wait_list_sleep(proc_t *proc, const lwlock_t *lock);

/* LWLockWakeup: wakes those who can use the lock now that it is free. */
void wait_list_wake_up(proc_t *proc, lwlock_t *lock);
/* Call with the wait-list bit held. Drops it, and wakes the LW_WAIT_UNTIL_FREE waiters. */
void wait_list_unlock_and_wake_watchers(proc_t *proc, lwlock_t *lock);

#endif
