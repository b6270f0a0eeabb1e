/*
 * The WAL buffers (wal_buffers), which form a ring. Page n of the WAL lives in slot n mod
 * wal_buffers. Before a page can be filled, somebody must zero its slot, so that a page written
 * while part full has no stale records at its end. Before that, the slot's old page, the victim,
 * must have been written.
 *
 * If it has not, the ring is full. The inserter then writes that one old page itself, with its
 * insertion lock still held. Writing page by page is far slower than writing many pages at once, so
 * a ring that has filled tends to stay full.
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
    PROFILE_AS(proc->task, AdvanceXLInsertBuffer);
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

/*
 * AdvanceXLInsertBuffer as in commit bc22dc0e0d, which was reverted before version 18. Processes
 * claim pages in order and zero them in parallel. Whoever finishes the lowest unfinished page moves
 * initialized_up_to past it, and past those that others have finished meanwhile.
 */
static void advance_insert_buffer_lock_free(proc_t *proc, lsn_t lsn)
{
    PROFILE_AS(proc->task, AdvanceXLInsertBuffer);
    xlog_ctl_t *xlog = proc->xlog;
    shared_word_t *up_to = &xlog->initialized_up_to;
    const uint64_t ring = proc->config->ring_pages * WAL_PAGE_SIZE;
    const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE_INIT);
    lsn_t page = machine_load(proc->task, &xlog->initialize_reserved);

    while (page <= lsn) {
        if (!machine_compare_exchange(proc->task, &xlog->initialize_reserved, &page,
                                      page_end(page)))
            continue;

        const lsn_t victim = page_end(page) - ring;
        condition_variable_await(proc, &xlog->initialized_more, up_to, victim,
                                 WAIT_WAL_BUFFER_INIT);
        if (!is_written(proc, victim)) {
            proc->ring_full = true;
            write_out_victim(proc, victim);
        }
        initialize_page(proc, page);

        for (lsn_t at = page; machine_compare_exchange(proc->task, up_to, &at, page_end(at));) {
            at = page_end(at);
            if (machine_load(proc->task, xlblocks_entry(proc, at)) != page_end(at)) {
                condition_variable_broadcast(proc, &xlog->initialized_more);
                break;
            }
        }
        page = page_end(page);
    }
    /* Others may still be at work on pages up to ours. For diagnosis: whether they must write. */
    proc->ring_full = page_end(lsn) - ring > LOAD_UNLOCKED(xlog->write_result.value);
    condition_variable_await(proc, &xlog->initialized_more, up_to, page_end(lsn),
                             WAIT_WAL_BUFFER_INIT);
    proc->ring_full = false;
    machine_activity(proc->task, before);
}

/* GetXLogBuffer */
void xlog_get_buffer_ahead(proc_t *proc, lsn_t lsn, lsn_t copied_up_to)
{
    if (page_of(lsn) == proc->cached_page)
        return;

    PROFILE_AS(proc->task, GetXLogBuffer);
    /* The ring's size and address lie on the line of the write results. */
    machine_read(proc->task, &proc->xlog->timeline);
    const shared_word_t *entry = xlblocks_entry(proc, lsn);
    if (machine_load(proc->task, entry) != page_end(lsn)) {
        /*
         * We may have to wait for a write, and the writer waits for all inserters. Advertising our
         * progress keeps it from waiting for us, which would be a deadlock.
         */
        insertion_lock_advertise(proc, copied_up_to);
        if (proc->config->wal_buffer_mapping == MAPPING_LOCK_FREE)
            advance_insert_buffer_lock_free(proc, lsn);
        else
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
    PROFILE_AS(proc->task, AdvanceXLInsertBuffer);
    if (proc->config->wal_buffer_mapping == MAPPING_LOCK_FREE) {
        const uint64_t last_page = page_of(proc->write_result) + proc->config->ring_pages - 1;
        advance_insert_buffer_lock_free(proc, last_page * WAL_PAGE_SIZE);
        return;
    }

    const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE_INIT);

    lwlock_acquire(proc, &proc->xlog->buffer_mapping.lock, LW_EXCLUSIVE);
    while (next_victim(proc) <= proc->write_result)
        initialize_next_page(proc);
    lwlock_release(proc, &proc->xlog->buffer_mapping.lock, LW_EXCLUSIVE);
    machine_activity(proc->task, before);
}
