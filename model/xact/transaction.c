/* The start and the end of a write transaction (varsup.c, xact.c). */
#include "model/server.h"

/* GetNewTransactionId, and the lock that lets others wait for this transaction. */
void xact_assign_xid(proc_t *proc)
{
    xact_ctl_t *xact = proc->server->xact;
    if (proc->shared->xid != 0)
        return;

    const activity_t before = machine_activity(proc->task, ACTIVITY_XID);
    lwlock_acquire(proc, &xact->xid_gen.lock, LW_EXCLUSIVE);
    machine_write(proc->task, &xact->next_xid);
    const xid_t xid = xact->next_xid;
    clog_extend(proc, xid);
    STORE_UNLOCKED(xact->next_xid, xid == UINT32_MAX ? FIRST_XID : xid + 1);
    machine_write(proc->task, &proc->shared->xid);
    STORE_UNLOCKED(proc->shared->xid, xid);
    machine_write(proc->task, &xact->running_xids[proc->number]);
    STORE_UNLOCKED(xact->running_xids[proc->number], xid);
    lwlock_release(proc, &xact->xid_gen.lock, LW_EXCLUSIVE);
    machine_activity(proc->task, before);

    xid_lock_acquire(proc);
}

/* MultiXactIdSetOldestMember, before a transaction's first update. Nobody holds this lock long. */
void multi_xact_set_oldest_member(proc_t *proc)
{
    lwlock_t *lock = &proc->server->xact->multi_xact_gen.lock;
    if (proc->is_multi_xact_member)
        return;

    const activity_t before = machine_activity(proc->task, ACTIVITY_XID);
    proc->is_multi_xact_member = true;
    proc->counters.accesses[ACCESS_MULTI_XACT]++;
    lwlock_acquire(proc, lock, LW_SHARED);
    lwlock_release(proc, lock, LW_SHARED);
    machine_activity(proc->task, before);
}

/*
 * CommitTransaction and RecordTransactionCommit. Row locks last until the final step, so their
 * waiters wait for the flush, and for the standbys.
 */
void xact_commit(proc_t *proc)
{
    if (proc->shared->xid == 0) {
        /* Nothing to commit. What WAL there is, nobody needs to wait for. */
        if (proc->last_record_end != 0)
            xlog_set_async_commit(proc, proc->last_record_end);
    } else {
        const lsn_t end = xlog_insert(proc, COMMIT_RECORD_SIZE);
        if (proc->config->synchronous_commit != COMMIT_OFF) {
            xlog_flush(proc, end);
            proc_note(proc, NOTE_COMMITTED, NULL, 0, end);
        } else {
            xlog_set_async_commit(proc, end);
        }
        clog_set_committed(proc);
        if (proc->config->synchronous_commit > COMMIT_LOCAL)
            sync_rep_wait_for_lsn(proc, end);
        proc_array_end_transaction(proc);
        xid_lock_release(proc);
    }
    snapshot_release(proc);
    relation_locks_release_all(proc);
    /* The lock on the virtual ID, which goes now and comes again with the next transaction. */
    fast_path_visit(proc);
    fast_path_visit(proc);
    proc->is_multi_xact_member = false;
    proc->last_record_end = 0;
}
