/*
 * pg_subtrans, which records the parent of each subtransaction (subtrans.c). A PGPROC has room for
 * the IDs of 64 subtransactions. While any transaction has more, snapshots cannot list them all, so
 * everyone who finds a recent version of a row must look up its writer's parent here.
 *
 * Left out: misses of its cache, which a concurrent long transaction causes.
 */
#include "model/server.h"

enum {
    MOST_CACHED = 64 /* PGPROC_MAX_CACHED_SUBXIDS */
};

/* These caches work as the commit log's does, and cost as much. */
void slru_visit(proc_t *proc, slru_t *slru, lwlock_mode_t mode)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_CLOG);

    lwlock_acquire(proc, &slru->lock, mode);
    if (mode == LW_EXCLUSIVE)
        machine_write(proc->task, &slru->page);
    else
        machine_read(proc->task, &slru->page);
    machine_compute(proc->task, proc->config->costs.clog_status);
    lwlock_release(proc, &slru->lock, mode);
    machine_activity(proc->task, before);
}

/* SubTransSetParent */
void subtrans_set_parent(proc_t *proc)
{
    slru_visit(proc, &proc->server->xact->subtrans, LW_EXCLUSIVE);
    if (proc->subtransactions++ == MOST_CACHED)
        machine_fetch_add(proc->task, &proc->server->xact->overflowed, 1);
}

/* XidInMVCCSnapshot and SubTransGetTopmostTransaction. */
void subtrans_check_visibility(proc_t *proc, xid_t xid)
{
    if (xid >= proc->recent_xmin && LOAD_UNLOCKED(proc->server->xact->overflowed.value) > 0)
        slru_visit(proc, &proc->server->xact->subtrans, LW_SHARED);
}

void subtrans_end_transaction(proc_t *proc)
{
    if (proc->subtransactions > MOST_CACHED)
        machine_fetch_add(proc->task, &proc->server->xact->overflowed, UINT64_MAX);
    proc->subtransactions = 0;
}
