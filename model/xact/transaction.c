/* The start and the end of a write transaction (varsup.c, xact.c). */
#include "model/server.h"

enum {
    SUBTRANSACTION_LIST_SIZE = 8 /* in a commit record, besides the IDs */
};

/* GetNewTransactionId. A subtransaction's ID goes into a list in the PGPROC. */
static xid_t get_new_transaction_id(proc_t *proc)
{
    PROFILE_AS(proc->task, GetNewTransactionId);
    xact_ctl_t *xact = proc->server->xact;
    const activity_t before = machine_activity(proc->task, ACTIVITY_XID);

    lwlock_acquire(proc, &xact->xid_gen.lock, LW_EXCLUSIVE);
    machine_write(proc->task, &xact->next_xid);
    const xid_t xid = xact->next_xid;
    clog_extend(proc, xid);
    STORE_UNLOCKED(xact->next_xid, xid == UINT32_MAX ? FIRST_XID : xid + 1);
    if (proc->shared->xid == 0) {
        machine_write(proc->task, &proc->shared->xid);
        STORE_UNLOCKED(proc->shared->xid, xid);
        machine_write(proc->task, &xact->running_xids[proc->number]);
        STORE_UNLOCKED(xact->running_xids[proc->number], xid);
    } else {
        subxids_advertise(proc, proc->shared, true);
    }
    STORE_UNLOCKED(proc->shared->subxids, xid);
    lwlock_release(proc, &xact->xid_gen.lock, LW_EXCLUSIVE);
    machine_activity(proc->task, before);
    return xid;
}

/* AssignTransactionId: the ID, and the lock that lets others wait for this transaction. */
void xact_assign_xid(proc_t *proc)
{
    if (proc->shared->xid != 0)
        return;
    get_new_transaction_id(proc);
    xid_lock_acquire(proc);
}

/*
 * The same for a subtransaction, whose lock lasts until its savepoint is released. Its rows stay
 * locked beyond that, so here they carry the ID of the whole transaction.
 */
void xact_begin_subtransaction(proc_t *proc)
{
    xact_assign_xid(proc);
    const xid_t xid = get_new_transaction_id(proc);
    subtrans_set_parent(proc);

    const activity_t before = machine_activity(proc->task, ACTIVITY_LOCK_MANAGER);
    lock_table_leave(proc, lock_table_enter(proc, xid)); /* XactLockTableInsert */
    lock_table_leave(proc, lock_table_enter(proc, xid)); /* XactLockTableDelete */
    machine_activity(proc->task, before);
}

static uint64_t commit_record_size(const proc_t *proc)
{
    const uint64_t list = (uint64_t)proc->subtransactions * sizeof(xid_t);
    return COMMIT_RECORD_SIZE + (list > 0 ? SUBTRANSACTION_LIST_SIZE + list : 0);
}

/* TransactionTreeSetCommitTsData: two exclusive locks, and no group update for either. */
static void set_commit_timestamp(proc_t *proc)
{
    slru_visit(proc, &proc->server->xact->commit_ts, LW_EXCLUSIVE);
    slru_visit(proc, &proc->server->xact->last_commit, LW_EXCLUSIVE);
}

/*
 * CommitTransaction and RecordTransactionCommit. The transaction becomes visible and releases its
 * locks only after the flush and the standbys' replies, so that nobody acts on a synchronous commit
 * that could still be lost. Backends that wait for its rows therefore wait for those too.
 */
void xact_commit(proc_t *proc)
{
    if (proc->shared->xid == 0) {
        /* There is no commit record, and no need to wait for any other WAL that it wrote. */
        if (proc->last_record_end != 0)
            xlog_set_async_commit(proc, proc->last_record_end);
    } else {
        const lsn_t end = xlog_insert(proc, commit_record_size(proc));
        if (proc->config->track_commit_timestamp)
            set_commit_timestamp(proc);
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
        subtrans_end_transaction(proc);
        xid_lock_release(proc);
        rows_release_shared(proc);
    }
    snapshot_release(proc);
    relation_locks_release_all(proc);
    /* The lock on the virtual ID, which goes now and comes again with the next transaction. */
    fast_path_visit(proc);
    fast_path_visit(proc);
    proc->is_multi_xact_member = false;
    proc->last_record_end = 0;
}
