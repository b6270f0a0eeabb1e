/*
 * A transaction holds a heavyweight lock on its own ID until it ends. A row lock is only a mark in
 * the row and has no wait queue, so to wait for a row, a backend asks for this lock on the ID of
 * the row's holder (lmgr.c, lock.c).
 *
 * The lock lives in a partition of the shared lock table. The model keeps its few fields in the
 * holder's PGPROC, but charges for the table's cache lines.
 */
#include "model/server.h"

/* XactLockTableInsert */
void xid_lock_acquire(proc_t *proc)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_LOCK_MANAGER);
    lock_partition_t *partition = lock_table_enter(proc, proc->shared->xid);
    STORE_UNLOCKED(proc->shared->locked_xid, proc->shared->xid);
    proc_note(proc, NOTE_LOCKED, &proc->shared->locked_xid, 0, 0);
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
    proc_note(proc, NOTE_UNLOCKED, &self->locked_xid, 0, 0);
    while (self->first_xid_waiter != NULL) {
        pgproc_t *waiter = self->first_xid_waiter;
        self->first_xid_waiter = waiter->next_xid_waiter;
        proc_wakeup(proc, waiter);
    }
    lock_table_leave(proc, partition);
    machine_activity(proc->task, before);
}

static void queue_behind(pgproc_t *self, pgproc_t *holder)
{
    pgproc_t **link = &holder->first_xid_waiter;
    while (*link != NULL)
        link = &(*link)->next_xid_waiter;
    *link = self;
    self->next_xid_waiter = NULL;
}

/* XactLockTableWait */
bool xid_lock_wait(proc_t *proc, pgproc_t *holder, xid_t xid)
{
    lock_partition_t *partition = lock_table_enter(proc, xid);
    const bool runs = LOAD_UNLOCKED(holder->locked_xid) == xid;

    proc->counters.accesses[ACCESS_ROW_WAIT]++;
    if (runs && would_deadlock(proc, holder)) {
        lock_table_leave(proc, partition);
        return false;
    }
    if (runs) {
        queue_behind(proc->shared, holder);
        proc_note(proc, NOTE_WAITING, &holder->locked_xid, 0, AWAIT_TRANSACTION);
    }
    lock_table_leave(proc, partition);
    if (runs)
        proc_sleep(proc, WAIT_TRANSACTION_ID);
    lock_table_leave(proc, lock_table_enter(proc, xid)); /* gives up the lock that it was granted */
    transaction_id_is_in_progress(proc);
    return true;
}
