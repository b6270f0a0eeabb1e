/*
 * Reserving space is the one step of an insertion that is serial. An atomic addition would be
 * enough to reserve, but each record must also store where the previous one starts, which lets
 * recovery tell a valid record from stale data. So there are two positions, which a spinlock
 * updates together. The work is a few instructions, and the time goes into fetching the cache line.
 *
 * Two proposed patches do use an atomic addition, and pass the link on afterwards. See prev_link.c.
 */
#include "model/wal/xlog.h"

static void note_reserved(proc_t *proc, byte_position_t start, uint64_t size)
{
    if (proc->config->ideal == IDEAL_INSERTION_SCAN)
        proc->held_insertion_lock->record_start = position_to_lsn(start);
    proc_note(proc, NOTE_RESERVED, NULL, start, start + size);
}

static byte_position_t reserve_under_spinlock(proc_t *proc, uint64_t size,
                                              byte_position_t *previous)
{
    xlog_ctl_t *xlog = proc->xlog;

    spinlock_acquire(proc, &xlog->insertpos_lck);
    const byte_position_t start = machine_load(proc->task, &xlog->current_position);
    *previous = machine_load(proc->task, &xlog->previous_position);
    machine_store(proc->task, &xlog->current_position, start + size);
    note_reserved(proc, start, size);
    machine_store(proc->task, &xlog->previous_position, start);
    spinlock_release(proc, &xlog->insertpos_lck);
    return start;
}

static byte_position_t reserve_lock_free(proc_t *proc, uint64_t size, byte_position_t *previous)
{
    const byte_position_t start =
        machine_fetch_add(proc->task, &proc->xlog->current_position, size);

    note_reserved(proc, start, size);
    *previous = prev_link_exchange(proc, start, start + size);
    proc_note(proc, NOTE_LINKED, NULL, *previous, start);
    return start;
}

/* ReserveXLogInsertLocation */
byte_position_t xlog_reserve(proc_t *proc, uint64_t size, byte_position_t *previous)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_RESERVE);
    const byte_position_t start = proc->config->reservation == RESERVATION_SPINLOCK
                                      ? reserve_under_spinlock(proc, size, previous)
                                      : reserve_lock_free(proc, size, previous);
    ASSERT(proc->task, *previous < start);
    machine_activity(proc->task, before);
    return start;
}

/* WaitXLogInsertionsToFinish's reading of CurrBytePos. */
lsn_t xlog_reserved_up_to(proc_t *proc)
{
    const bool locked = proc->config->reservation == RESERVATION_SPINLOCK &&
                        proc->config->ideal != IDEAL_RESERVATION &&
                        proc->config->ideal != IDEAL_INSERTION_SCAN;

    if (locked)
        spinlock_acquire(proc, &proc->xlog->insertpos_lck);
    const byte_position_t position = machine_load(proc->task, &proc->xlog->current_position);
    if (locked)
        spinlock_release(proc, &proc->xlog->insertpos_lck);
    return position_to_end_lsn(position);
}
