/*
 * Setting a latch costs a system call only if it was not yet set and its owner may be asleep. To
 * avoid a lost wake-up, each side stores its own flag and then loads the other's, with a memory
 * barrier in between, so that at least one sees the other. An exchange stands for the store and its
 * barrier.
 */
#include "model/lock/latch.h"

/* SetLatch */
void latch_set(proc_t *proc, latch_t *latch)
{
    if (machine_load(proc->task, &latch->is_set))
        return;
    machine_exchange(proc->task, &latch->is_set, 1);
    if (machine_load(proc->task, &latch->maybe_sleeping))
        machine_signal(proc->task, latch->owner);
}

/* ResetLatch */
void latch_reset(proc_t *owner, latch_t *latch)
{
    machine_exchange(owner->task, &latch->is_set, 0);
}

/* WaitLatch */
void latch_wait(proc_t *owner, latch_t *latch, picos_t timeout)
{
    machine_exchange(owner->task, &latch->maybe_sleeping, 1);
    if (!machine_load(owner->task, &latch->is_set))
        machine_signal_wait(owner->task, timeout);
    machine_store(owner->task, &latch->maybe_sleeping, 0);
}

/* WaitLatchOrSocket */
void latch_or_socket_wait(proc_t *owner, latch_t *latch, picos_t delay)
{
    machine_exchange(owner->task, &latch->maybe_sleeping, 1);
    if (!machine_load(owner->task, &latch->is_set))
        machine_signal_or_packet_wait(owner->task, delay);
    machine_store(owner->task, &latch->maybe_sleeping, 0);
}
