/*
 * The ring of WAL buffers. Page n of the WAL lives in slot n mod wal_buffers. Before a page can be
 * filled, somebody must zero its slot, and before that the slot's old page must have been written.
 *
 * When it has not, the ring is full. The inserter then writes that one old page itself, with its
 * insertion lock still held. Writing page by page is far slower than writing in runs, so a ring
 * that has filled tends to stay full.
 */
#include "model/wal/xlog.h"

/* The end of the page that the next page to be initialised will replace. */
static lsn_t next_victim(proc_t *proc)
{
    const shared_word_t *entry = xlblocks_entry(proc, proc->xlog->initialized_up_to.value);
    machine_read(proc->task, entry);
    return entry->value; /* it changes only under WALBufMappingLock, which is held */
}

/* The slot's old page has been written, and no other process is initialising it. */
static void initialize_page(proc_t *proc, lsn_t start)
{
    shared_word_t *entry = xlblocks_entry(proc, start);

    proc_note(proc, NOTE_INITIALIZED, NULL, start, page_end(start));
    if (proc->config->version >= 17)
        machine_write(proc->task, entry); /* marks the slot invalid for readers of the ring */
    machine_ring_zero(proc->task, start, WAL_PAGE_SIZE);
    machine_read(proc->task, &proc->xlog->redo);
    machine_store(proc->task, entry, page_end(start));
}

static void initialize_next_page(proc_t *proc)
{
    shared_word_t *up_to = &proc->xlog->initialized_up_to;

    initialize_page(proc, up_to->value);
    machine_write(proc->task, up_to);
    up_to->value += WAL_PAGE_SIZE;
}

/* Asks for the page that ends at `victim` to be written, unless it is known to be. */
static bool is_written(proc_t *proc, lsn_t victim)
{
    if (proc->write_result < victim)
        xlog_request_write(proc, victim); /* which also brings write_result up to date */
    return proc->write_result >= victim;
}

static void write_out_victim(proc_t *proc, lsn_t victim)
{
    wait_xlog_insertions_to_finish(proc, victim);
    lwlock_acquire(proc, &proc->xlog->write.lock, LW_EXCLUSIVE);
    xlog_refresh(proc);
    if (proc->write_result < victim) {
        xlog_write(proc, (write_request_t){.write = victim});
        proc->counters.wal_buffers_full++;
    }
    lwlock_release(proc, &proc->xlog->write.lock, LW_EXCLUSIVE);
}

/* AdvanceXLInsertBuffer */
static void advance_insert_buffer(proc_t *proc, lsn_t lsn)
{
    xlog_ctl_t *xlog = proc->xlog;
    const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE_INIT);

    lwlock_acquire(proc, &xlog->buffer_mapping.lock, LW_EXCLUSIVE);
    machine_read(proc->task, &xlog->initialized_up_to);
    while (xlog->initialized_up_to.value <= lsn) {
        const lsn_t victim = next_victim(proc);
        if (is_written(proc, victim)) {
            initialize_next_page(proc);
            continue;
        }
        /* The lock is dropped meanwhile, because the inserters that we wait for may need it. */
        proc->ring_full = true;
        lwlock_release(proc, &xlog->buffer_mapping.lock, LW_EXCLUSIVE);
        write_out_victim(proc, victim);
        lwlock_acquire(proc, &xlog->buffer_mapping.lock, LW_EXCLUSIVE);
    }
    lwlock_release(proc, &xlog->buffer_mapping.lock, LW_EXCLUSIVE);
    proc->ring_full = false;
    machine_activity(proc->task, before);
}

/* GetXLogBuffer */
void xlog_get_buffer_ahead(proc_t *proc, lsn_t lsn, lsn_t copied_up_to)
{
    if (page_of(lsn) == proc->cached_page)
        return;

    /* The ring's size and address lie on the line of the write results. */
    machine_read(proc->task, &proc->xlog->timeline);
    const shared_word_t *entry = xlblocks_entry(proc, lsn);
    if (machine_load(proc->task, entry) != page_end(lsn)) {
        /*
         * We may have to wait for a write, and the writer will wait for all inserters. Saying how
         * far we have come keeps it from waiting for us.
         */
        insertion_lock_advertise(proc, copied_up_to);
        advance_insert_buffer(proc, lsn);
        machine_read(proc->task, entry);
    }
    ASSERT(proc->task, LOAD_UNLOCKED(entry->value) == page_end(lsn));
    proc->cached_page = page_of(lsn);
}

/*
 * AdvanceXLInsertBuffer, when opportunistic. This is one hold of WALBufMappingLock, however much of
 * the ring it covers.
 */
void xlog_initialize_written_slots(proc_t *proc)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE_INIT);

    lwlock_acquire(proc, &proc->xlog->buffer_mapping.lock, LW_EXCLUSIVE);
    while (next_victim(proc) <= proc->write_result)
        initialize_next_page(proc);
    lwlock_release(proc, &proc->xlog->buffer_mapping.lock, LW_EXCLUSIVE);
    machine_activity(proc->task, before);
}
