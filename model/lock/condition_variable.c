/*
 * A condition variable is a list of sleepers under a spinlock. A broadcast wakes them all, and
 * those who are not satisfied go back to sleep.
 *
 * PostgreSQL wakes them through their latches, and takes the spinlock again for each one. Here they
 * sleep on their semaphores, and leave the list together.
 */
#include "model/lock/condition_variable.h"

/* A loop around ConditionVariableSleep. Checking again under the mutex prevents a lost wake-up. */
void condition_variable_await(proc_t *proc, condition_variable_t *variable,
                              const shared_word_t *counter, uint64_t target, wait_event_t event)
{
    while (machine_load(proc->task, counter) < target) {
        spinlock_acquire(proc, &variable->mutex);
        const bool must_sleep = machine_load(proc->task, counter) < target;
        if (must_sleep) {
            pgproc_t **link = &variable->first_sleeper;
            while (*link != NULL)
                link = &(*link)->next_sleeper;
            machine_write(proc->task, link);
            *link = proc->shared;
            proc->shared->next_sleeper = NULL;
            proc_note(proc, NOTE_WAITING, &variable->first_sleeper, 0, AWAIT_CONDITION);
        }
        spinlock_release(proc, &variable->mutex);
        if (must_sleep)
            proc_semaphore_lock(proc, event);
    }
}

/* ConditionVariableBroadcast */
void condition_variable_broadcast(proc_t *proc, condition_variable_t *variable)
{
    spinlock_acquire(proc, &variable->mutex);
    pgproc_t *sleeper = variable->first_sleeper;
    variable->first_sleeper = NULL;
    proc_note(proc, NOTE_BROADCAST, &variable->first_sleeper, 0, 0);
    spinlock_release(proc, &variable->mutex);

    while (sleeper != NULL) {
        machine_write(proc->task, &sleeper->next_sleeper);
        pgproc_t *next = sleeper->next_sleeper; /* it may reuse its link once it is posted */
        machine_semaphore_post(proc->task, sleeper->task);
        sleeper = next;
    }
}
