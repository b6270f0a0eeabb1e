/*
 * A transaction holds a heavyweight lock on its own ID until it ends. To wait for a transaction,
 * another one asks for that lock (lmgr.c, lock.c).
 *
 * The lock lives in a partition of the shared lock table. Its few fields are kept in the holder's
 * PGPROC here, and the table's cache lines are charged for.
 */
#include "model/server.h"

/* XactLockTableInsert */
void xid_lock_acquire(proc_t *proc)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_LOCK_MANAGER);
    lock_partition_t *partition = lock_table_enter(proc, proc->shared->xid);
    STORE_UNLOCKED(proc->shared->locked_xid, proc->shared->xid);
    lock_table_leave(proc, partition);
    machine_activity(proc->task, before);
}

/* LockReleaseAll. Every waiter is woken, with the partition still locked. */
void xid_lock_release(proc_t *proc)
{
    pgproc_t *self = proc->shared;
    const activity_t before = machine_activity(proc->task, ACTIVITY_LOCK_MANAGER);
    lock_partition_t *partition = lock_table_enter(proc, self->locked_xid);

    STORE_UNLOCKED(self->locked_xid, 0);
    while (self->first_xid_waiter != NULL) {
        pgproc_t *waiter = self->first_xid_waiter;
        machine_write(proc->task, &waiter->waits_for);
        self->first_xid_waiter = waiter->next_lock_waiter;
        STORE_UNLOCKED(waiter->waits_for, NULL);
        machine_semaphore_post(proc->task, waiter->task);
    }
    lock_table_leave(proc, partition);
    machine_activity(proc->task, before);
}

/*
 * Stands for DeadLockCheck. Declares the wait, unless it closes a circle. Others may be doing the
 * same in other partitions. Each declares before it looks, so the last one of a circle sees it.
 */
static bool would_deadlock(const proc_t *proc, const pgproc_t *holder)
{
    pgproc_t *self = proc->shared;

    STORE_IN_ORDER(self->waits_for, holder);
    for (int left = proc->config->clients; left > 0 && holder != NULL && holder != self; left--)
        holder = LOAD_IN_ORDER(holder->waits_for);
    if (holder == self)
        STORE_UNLOCKED(self->waits_for, NULL);
    return holder == self;
}

static void queue_behind(pgproc_t *self, pgproc_t *holder)
{
    pgproc_t **link = &holder->first_xid_waiter;
    while (*link != NULL)
        link = &(*link)->next_lock_waiter;
    *link = self;
    self->next_lock_waiter = NULL;
}

/* XactLockTableWait. The wait has been declared. */
static void wait_for_end(proc_t *proc, pgproc_t *holder, xid_t xid)
{
    lock_partition_t *partition = lock_table_enter(proc, xid);

    proc->counters.accesses[ACCESS_ROW_WAIT]++;
    if (LOAD_UNLOCKED(holder->locked_xid) == xid) {
        queue_behind(proc->shared, holder);
        lock_table_leave(proc, partition);
        machine_semaphore_wait(proc->task, WAIT_TRANSACTION_ID);
        partition = lock_table_enter(proc, xid); /* to give up the lock that it was granted */
    }
    STORE_UNLOCKED(proc->shared->waits_for, NULL);
    lock_table_leave(proc, partition);
    transaction_id_is_in_progress(proc);
}

/*
 * heap_acquire_tuplock and XactLockTableWait. Only the first in line for a version waits for its
 * holder. The rest then wake one by one. Here all the rows of one holder share a tuple lock; it is
 * rare that two of them are wanted at once.
 */
bool xid_lock_wait(proc_t *proc, pgproc_t *holder, xid_t xid, bool in_turn)
{
    const lock_tag_t tuple = (lock_tag_t)holder->number;
    if (would_deadlock(proc, holder))
        return false;

    const activity_t before = machine_activity(proc->task, ACTIVITY_ROW_WAIT);
    if (in_turn)
        heavy_lock_acquire(proc, &holder->tuple_lock, tuple, WAIT_TUPLE);
    wait_for_end(proc, holder, xid);
    if (in_turn)
        heavy_lock_release(proc, &holder->tuple_lock, tuple);
    machine_activity(proc->task, before);
    return true;
}
