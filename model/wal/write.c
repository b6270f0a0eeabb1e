/*
 * XLogWrite: from the ring to the file, and from there to the disk.
 *
 * Pages are written whole, so a page that is only part full is written again later. Nothing is
 * published until the very end, however long the write takes.
 */
#include "model/wal/xlog.h"

/* issue_xlog_fsync */
static void sync_written(proc_t *proc)
{
    if (proc->config->fsync) {
        const activity_t before = machine_activity(proc->task, ACTIVITY_SYNC);
        machine_fdatasync(proc->task);
        if (xlog_flush_allocates(proc))
            machine_fdatasync(proc->task);
        machine_activity(proc->task, before);
    }
    proc_note(proc, NOTE_FLUSHED, NULL, proc->flush_result, proc->write_result);
    proc->flush_result = proc->write_result;
    proc->has_flushed = true;
}

/* One system call. It stops at the target, at the ring's last slot, or at a segment's end. */
static void write_run(proc_t *proc, lsn_t target)
{
    const lsn_t start = page_start(proc->write_result);
    lsn_t end = start;

    do {
        const shared_word_t *entry = xlblocks_entry(proc, end);
        machine_read(proc->task, entry);
        ASSERT(proc->task, LOAD_UNLOCKED(entry->value) == page_end(end));
        end += WAL_PAGE_SIZE;
    } while (end < target && page_of(end) % proc->config->ring_pages != 0 &&
             end % WAL_SEGMENT_SIZE != 0);

    const lsn_t reached = end < target ? end : target;
    proc_note(proc, NOTE_WRITTEN, NULL, proc->write_result, reached);
    machine_pwrite(proc->task, start, end - start, reached);
    proc->write_result = reached;
}

/* XLogWrite */
void xlog_write(proc_t *proc, write_request_t request)
{
    PROFILE_AS(proc->task, XLogWrite);
    const activity_t before = machine_activity(proc->task, ACTIVITY_WRITE);

    ASSERT(proc->task, lwlock_held_by_me(proc, &proc->xlog->write.lock, LW_EXCLUSIVE));
    xlog_refresh(proc);
    while (proc->write_result < request.write) {
        if (proc->write_result % WAL_SEGMENT_SIZE == 0)
            xlog_file_init(proc);
        write_run(proc, request.write);
        /* Sync a finished segment even if not asked, so that no later flush must reopen it. */
        if (proc->write_result % WAL_SEGMENT_SIZE == 0) {
            sync_written(proc);
            checkpoint_if_needed(proc);
        }
        if (request.flexible)
            break;
    }
    if (proc->flush_result < request.flush && proc->flush_result < proc->write_result)
        sync_written(proc);
    xlog_publish_results(proc);
    machine_activity(proc->task, before);
}
