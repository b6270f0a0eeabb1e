/*
 * The two ways to finish a commit: wait until its record is flushed, or leave that to the WAL
 * writer.
 *
 * A flush takes about as long for many commit records as for one, so commits share flushes. This
 * group commit needs no list of members. Whoever gets WALWriteLock flushes not only its own record,
 * but all that has been inserted into the WAL buffers. The others use LWLockAcquireOrWait, which
 * wakes them all when the lock is released without giving it to them. Most then find that their
 * record is flushed already. If they queued for the lock in the usual way, each would have to take
 * it in turn just to learn that, and would delay the next flush.
 */
#include "model/replication/replication.h"
#include "model/wal/xlog.h"
#include "model/xact/xact.h"

/* Returns false if `lsn` is flushed already. Otherwise raises `target` to what others asked for. */
static bool must_flush(proc_t *proc, lsn_t lsn, lsn_t *target)
{
    xlog_ctl_t *xlog = proc->xlog;

    if (proc->config->version >= 17) {
        xlog_refresh(proc);
        if (proc->flush_result >= lsn)
            return false;
    }
    spinlock_acquire(proc, &xlog->info_lck);
    machine_read(proc->task, &xlog->write_request);
    if (*target < xlog->write_request)
        *target = xlog->write_request;
    if (proc->config->version <= 16)
        xlog_refresh(proc);
    spinlock_release(proc, &xlog->info_lck);
    return proc->flush_result < lsn;
}

/* Holds WALWriteLock for commit_delay, so that more commits can join. Returns the new target. */
static lsn_t delay_commit(proc_t *proc, lsn_t safe)
{
    const server_config_t *config = proc->config;

    if (config->commit_delay == 0 || !config->fsync ||
        !minimum_active_backends(proc, config->commit_siblings))
        return safe;

    const activity_t before = machine_activity(proc->task, ACTIVITY_SYNC);
    machine_sleep(proc->task, config->commit_delay,
                  config->version >= 19 ? WAIT_COMMIT_DELAY : WAIT_NONE);
    machine_activity(proc->task, before);
    return wait_xlog_insertions_to_finish(proc, safe);
}

/* XLogFlush */
void xlog_flush(proc_t *proc, lsn_t lsn)
{
    PROFILE_AS(proc->task, XLogFlush);
    lwlock_t *write_lock = &proc->xlog->write.lock;
    lsn_t target = lsn;

    machine_read(proc->task, &proc->xlog->timeline);
    if (proc->flush_result >= lsn)
        return;

    const activity_t before = machine_activity(proc->task, ACTIVITY_WRITE);
    while (must_flush(proc, lsn, &target)) {
        /*
         * Wait for insertions before taking WALWriteLock, since an inserter may need that lock to
         * finish.
         */
        lsn_t safe = wait_xlog_insertions_to_finish(proc, target);
        if (!lwlock_acquire_or_wait(proc, write_lock))
            continue;

        xlog_refresh(proc);
        if (proc->flush_result < lsn) {
            safe = delay_commit(proc, safe);
            xlog_write(proc, (write_request_t){.write = safe, .flush = safe});
        }
        lwlock_release(proc, write_lock, LW_EXCLUSIVE);
        break;
    }
    ASSERT(proc->task, proc->flush_result >= lsn);
    wal_senders_wake(proc);
    machine_activity(proc->task, before);
}

/* Whether a WAL writer that is not hibernating should be woken for a commit that ends at `lsn`. */
static bool enough_to_write(proc_t *proc, lsn_t lsn)
{
    if (proc->config->version <= 16)
        return page_start(lsn) > proc->flush_result;

    xlog_refresh(proc);
    const uint64_t enough = proc->config->wal_writer_flush_pages;
    return enough == 0 || page_of(lsn) >= page_of(proc->flush_result) + enough;
}

/* XLogSetAsyncXactLSN */
void xlog_set_async_commit(proc_t *proc, lsn_t lsn)
{
    PROFILE_AS(proc->task, XLogSetAsyncXactLSN);
    xlog_ctl_t *xlog = proc->xlog;
    const activity_t before = machine_activity(proc->task, ACTIVITY_WRITE);

    spinlock_acquire(proc, &xlog->info_lck);
    if (proc->config->version <= 16)
        xlog_refresh(proc);
    machine_read(proc->task, &xlog->wal_writer_sleeping);
    const bool hibernating = xlog->wal_writer_sleeping;
    machine_write(proc->task, &xlog->async_commit);
    const bool advanced = xlog->async_commit < lsn;
    if (advanced)
        xlog->async_commit = lsn;
    spinlock_release(proc, &xlog->info_lck);

    if ((advanced || proc->config->version <= 16) && (hibernating || enough_to_write(proc, lsn)))
        latch_set(proc, &xlog->wal_writer_latch);
    machine_activity(proc->task, before);
}
