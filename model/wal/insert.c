/*
 * Inserting a record: take an insertion lock, reserve space, copy, release.
 *
 * Only the reservation has to be serial, and it is short. The copy takes longer, and PostgreSQL
 * lets many backends copy at once, each into the space that it reserved. So the insertion lock does
 * not protect that space. It is there so that a process that wants to write the WAL out can tell
 * that a copy is under way, and wait for it.
 *
 * Left out: going back to add a full-page image after a checkpoint has begun.
 */
#include "model/replication/replication.h"
#include "model/wal/xlog.h"

/*
 * Counts a record page by page, since a large one can outlast the simulation. Returns the bytes
 * that are left.
 */
static uint64_t count_copied(proc_t *proc, uint64_t copied, uint64_t left, uint64_t size)
{
    const uint64_t bytes = copied < left ? copied : left; /* without the padding */

    proc->counters.wal_records += bytes == size ? 1 : (double)bytes / (double)size;
    proc->counters.wal_bytes += (double)bytes;
    if (size > WAL_PAGE_SIZE && bytes > 0)
        proc_progress(proc, (double)bytes / (double)left);
    return left - bytes;
}

/* CopyXLogRecordToWAL */
static void copy_record(proc_t *proc, lsn_t start, lsn_t end, uint64_t size)
{
    uint64_t left = size;

    for (lsn_t at = start; at < end; at = page_body(page_end(at))) {
        const lsn_t stop = page_end(at) < end ? page_end(at) : end;
        xlog_get_buffer(proc, at);
        ASSERT(proc->task, lwlock_held_by_me(proc, &proc->held_insertion_lock->lock, LW_EXCLUSIVE));
        machine_ring_copy(proc->task, at, stop - at);
        proc_note(proc, NOTE_COPIED, NULL, at, stop);
        left = count_copied(proc, stop - at, left, size);
    }
}

/* XLogInsert and XLogInsertRecord. */
lsn_t xlog_insert(proc_t *proc, uint64_t size)
{
    PROFILE_AS(proc->task, XLogInsertRecord);
    const uint64_t aligned_size = (size + 7) / 8 * 8;

    /* XLogRecordAssemble holds no lock. */
    machine_checksum(proc->task, size);
    machine_read(proc->task, &proc->xlog->timeline);

    const activity_t before = machine_activity(proc->task, ACTIVITY_INSERT);
    insertion_lock_acquire(proc);
    machine_read(proc->task, &proc->xlog->redo);

    byte_position_t previous = 0;
    const byte_position_t position = xlog_reserve(proc, aligned_size, &previous);
    const lsn_t start = position_to_lsn(position);
    const lsn_t end = position_to_end_lsn(position + aligned_size);
    machine_compute(proc->task, proc->config->costs.insert);
    machine_ring_record(proc->task, size, position_to_lsn(previous));
    copy_record(proc, start, end, size);
    insertion_lock_release(proc, start);

    /* A page is complete, so ask for the next write to include it. Nobody is woken. */
    if (page_of(start) != page_of(end)) {
        machine_activity(proc->task, ACTIVITY_WRITE);
        xlog_request_write(proc, end);
    }
    wal_senders_wake(proc); /* a full ring may have made it flush a segment */
    machine_activity(proc->task, before);

    proc->last_record_end = end;
    return end;
}

/* XLogInsertRecord, for a WAL switch or a checkpoint's redo point. */
lsn_t xlog_insert_header_only(proc_t *proc, uint64_t space)
{
    byte_position_t previous = 0;
    const byte_position_t position = xlog_reserve(proc, space, &previous);
    const lsn_t header_end = position_to_end_lsn(position + RECORD_HEADER_SIZE);
    const lsn_t end = position_to_end_lsn(position + space);

    machine_checksum(proc->task, RECORD_HEADER_SIZE);
    machine_ring_record(proc->task, RECORD_HEADER_SIZE, position_to_lsn(previous));
    copy_record(proc, position_to_lsn(position), header_end, RECORD_HEADER_SIZE);
    /* Every page that is skipped must still pass through the ring. */
    for (lsn_t at = position_to_lsn(position + RECORD_HEADER_SIZE); at < end;
         at = page_body(page_end(at))) {
        xlog_get_buffer(proc, at);
        proc_note(proc, NOTE_COPIED, NULL, at, page_end(at));
    }
    return end;
}
