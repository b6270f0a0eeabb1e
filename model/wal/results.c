/*
 * How far the WAL should be written (LogwrtRqst), and how far it has been (LogwrtResult).
 *
 * Requests are guarded by the spinlock info_lck. Up to version 16 the results are too, and from 17
 * they are atomic variables. Each process works from a private copy of the results, and refreshes
 * it only when it is not far enough. That spares the shared cache line, and is safe because the
 * results only ever advance.
 */
#include "model/wal/xlog.h"

/* RefreshXLogWriteResult. Flush is loaded first, so that it never appears to be ahead of Write. */
void xlog_refresh(proc_t *proc)
{
    const lsn_t flush = machine_load(proc->task, &proc->xlog->flush_result);
    const lsn_t write = machine_load(proc->task, &proc->xlog->write_result);

    ASSERT(proc->task, flush <= write);
    ASSERT(proc->task, flush >= proc->flush_result && write >= proc->write_result);
    proc->flush_result = flush;
    proc->write_result = write;
}

void xlog_release_info_and_refresh(proc_t *proc)
{
    if (proc->config->version <= 16)
        xlog_refresh(proc);
    spinlock_release(proc, &proc->xlog->info_lck);
    if (proc->config->version >= 17)
        xlog_refresh(proc);
}

static void raise_request(proc_t *proc, lsn_t *request, lsn_t lsn)
{
    machine_read(proc->task, request);
    if (*request < lsn) {
        machine_write(proc->task, request);
        *request = lsn;
    }
}

/* The update of LogwrtRqst in XLogInsertRecord and AdvanceXLInsertBuffer. */
void xlog_request_write(proc_t *proc, lsn_t lsn)
{
    spinlock_acquire(proc, &proc->xlog->info_lck);
    raise_request(proc, &proc->xlog->write_request, lsn);
    xlog_release_info_and_refresh(proc);
}

static void store_results(proc_t *proc)
{
    machine_store(proc->task, &proc->xlog->write_result, proc->write_result);
    machine_store(proc->task, &proc->xlog->flush_result, proc->flush_result);
}

/* The end of XLogWrite. */
void xlog_publish_results(proc_t *proc)
{
    xlog_ctl_t *xlog = proc->xlog;

    spinlock_acquire(proc, &xlog->info_lck);
    if (proc->config->version <= 16)
        store_results(proc);
    raise_request(proc, &xlog->write_request, proc->write_result);
    raise_request(proc, &xlog->flush_request, proc->flush_result);
    spinlock_release(proc, &xlog->info_lck);
    if (proc->config->version >= 17)
        store_results(proc);
}
