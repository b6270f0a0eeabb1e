/*
 * Old versions of rows (pruneheap.c, heapam_visibility.c). An update leaves the old version in the
 * page, because other snapshots may still need it, and chains the new one to it. The next visitor
 * must find out how that transaction ended, tests the old versions, and prunes the page if it is
 * nearly full and nobody else has it pinned.
 *
 * A page that the simulation has not written yet was last written before it began, so its history
 * is drawn at random. If a table's pages are updated at random, the age of a page's last update is
 * exponential.
 *
 * Left out: updates that find no room and go to another page, for which a workload's `pages` must
 * allow. Also the time to walk a chain, which is 1.3 us for a hot row's 36 versions, and far less
 * than a wait for that row.
 */
#include <math.h>

#include "model/server.h"

enum {
    PRUNE_RECORD_SIZE = 62
};

/* How many transaction IDs are handed out between two updates of one of `things`. */
static xid_t draw_interval(proc_t *proc, const table_t *table, double things)
{
    const double interval =
        -log1p(-machine_random(proc->task, STREAM_PROTOCOL)) * things / table->updates;
    return 1 + (xid_t)fmin(interval, FIRST_XID / 2.0);
}

static bool is_remembered(const proc_t *proc, int table, const buffer_t *buffer)
{
    return LOAD_UNLOCKED(buffer->page) == proc->tables[table].page + 1;
}

/* Draws a past for a page that the simulation meets for the first time, under its lock. */
static void make_up_history(proc_t *proc, int table, buffer_t *buffer, bool due)
{
    const table_t *kind = table_of(proc, table);
    const xid_t last = FIRST_XID - draw_interval(proc, kind, kind->pages);
    const int versions = (int)((kind->room + 1) * machine_random(proc->task, STREAM_PROTOCOL));

    STORE_UNLOCKED(buffer->page, proc->tables[table].page + 1);
    STORE_UNLOCKED(buffer->prune_xid, versions > 0 ? last : 0);
    STORE_UNLOCKED(buffer->old_versions, versions);
    STORE_UNLOCKED(buffer->unhinted, due);
    buffer->last_xid = last;
    buffer->pruned_below = 0;
}

/*
 * SetHintBits. A hint must not reach the disk before its commit record, so after an asynchronous
 * commit it first asks XLogNeedsFlush.
 */
static void check_flushed(proc_t *proc)
{
    if (proc->config->synchronous_commit)
        return;
    if (proc->config->version <= 16)
        spinlock_acquire(proc, &proc->xlog->info_lck);
    xlog_refresh(proc);
    if (proc->config->version <= 16)
        spinlock_release(proc, &proc->xlog->info_lck);
}

/*
 * With several updates, the one-entry status cache does not help, so each is looked up twice: once
 * for its old version and once for its new one.
 */
static void look_up_unhinted(proc_t *proc, const table_t *table, const buffer_t *buffer)
{
    const int unhinted = LOAD_UNLOCKED(buffer->unhinted);

    for (int i = 0; i < (unhinted > 1 ? 2 * unhinted : unhinted); i++)
        clog_look_up(proc, buffer->last_xid - (xid_t)i,
                     buffer->last_xid < FIRST_XID ? table->clog_miss_share : 0);
}

/* heap_page_prune_and_freeze. What a snapshot may still need stays. */
static void prune_page(proc_t *proc, int table, buffer_t *buffer)
{
    const table_t *kind = table_of(proc, table);
    const bool all_go = buffer->last_xid < proc->maybe_needed;

    look_up_unhinted(proc, kind, buffer);
    machine_compute(proc->task, proc->config->costs.prune);
    STORE_UNLOCKED(buffer->prune_xid, all_go ? 0 : buffer->last_xid);
    STORE_UNLOCKED(buffer->old_versions, all_go ? 0 : 1);
    STORE_UNLOCKED(buffer->unhinted, 0);
    buffer->pruned_below = buffer->last_xid + 1;
    buffer_change(proc, buffer, table, PRUNE_RECORD_SIZE);
}

/* The test of the page's oldest writer comes before that of its free space. */
static bool is_due(proc_t *proc, const table_t *table, const buffer_t *buffer)
{
    const xid_t oldest = LOAD_UNLOCKED(buffer->prune_xid);

    return oldest != 0 && xid_is_removable(proc, oldest) &&
           LOAD_UNLOCKED(buffer->old_versions) > table->room;
}

/* heap_page_prune_opt */
void heap_prune(proc_t *proc, int table, buffer_t *buffer)
{
    const table_t *kind = table_of(proc, table);
    if (kind->updates == 0)
        return;

    machine_read(proc->task, &buffer->header);
    /* Of the visits to a page, only the first after the update that filled it prunes. */
    const bool due =
        is_remembered(proc, table, buffer)
            ? is_due(proc, kind, buffer)
            : machine_random(proc->task, STREAM_PROTOCOL) * (kind->room + 1) < kind->update_share;
    if (!due || !buffer_try_cleanup_lock(proc, buffer))
        return;
    if (!is_remembered(proc, table, buffer))
        make_up_history(proc, table, buffer, true);
    prune_page(proc, table, buffer);
    buffer_unlock(proc, buffer, LW_EXCLUSIVE);
}

/* PageSetPrunable */
void heap_page_note_update(proc_t *proc, int table, buffer_t *buffer)
{
    const table_t *kind = table_of(proc, table);

    if (!is_remembered(proc, table, buffer))
        make_up_history(proc, table, buffer, false);
    if (buffer->prune_xid == 0)
        STORE_UNLOCKED(buffer->prune_xid, proc->shared->xid);
    buffer->last_xid = proc->shared->xid;
    /* A page that cannot be pruned fills up, and takes no more. */
    if (buffer->old_versions <= kind->room + 1) {
        STORE_UNLOCKED(buffer->old_versions, buffer->old_versions + 1);
        STORE_UNLOCKED(buffer->unhinted, LOAD_UNLOCKED(buffer->unhinted) + 1);
    }
}

/* HeapTupleIsSurelyDead tests a row's old versions from the oldest, until one may be needed. */
static void test_old_versions(proc_t *proc, const table_t *table, xid_t since, xid_t newest)
{
    if (newest < proc->maybe_needed)
        return;

    const xid_t from = since > proc->maybe_needed ? since : proc->maybe_needed;
    const xid_t first_in_doubt = from + draw_interval(proc, table, table->rows) - 1;
    xid_is_removable(proc, first_in_doubt < newest ? first_in_doubt : newest);
}

/* HeapTupleSatisfiesMVCC, for the first reader of a version whose writer has ended. */
static void set_hint(proc_t *proc, int table, buffer_t *buffer, row_t row, writer_t writer)
{
    const int unhinted = LOAD_UNLOCKED(buffer->unhinted);

    clog_look_up(proc, writer.xid, 0);
    check_flushed(proc);
    buffer_hint(proc, buffer, table);
    if (writer.xid >= FIRST_XID)
        row_set_hint(proc, row, writer);
    STORE_UNLOCKED(buffer->unhinted, unhinted > 0 ? unhinted - 1 : 0);
}

/* heap_hot_search_buffer */
uint32_t heap_walk_chain(proc_t *proc, int table, buffer_t *buffer)
{
    const table_t *kind = table_of(proc, table);

    machine_compute(proc->task, proc->config->costs.page);
    if (kind->updates == 0)
        return LOAD_UNLOCKED(row_at(proc, table).past->updates);

    const row_t row = row_at(proc, table);
    const xid_t since = is_remembered(proc, table, buffer) ? buffer->pruned_below : 0;
    writer_t writer = row_writer(proc, row);

    if (writer.xid == 0 && kind->room > 0)
        writer.xid = FIRST_XID - draw_interval(proc, kind, kind->rows);
    if (writer.xid == 0 || writer.xid < since || writer.xid == proc->shared->xid)
        return writer.version;
    subtrans_check_visibility(proc, writer.xid);
    if (writer.running == NULL && !writer.hinted)
        set_hint(proc, table, buffer, row, writer);
    test_old_versions(proc, kind, since, writer.xid);
    return writer.version;
}

/*
 * A backend whose horizon is k of its own transactions old finds a newer version with a probability
 * of k * clients / interval. So it recomputes the horizon about every sqrt(clients * interval) IDs,
 * and a new backend starts at a random point of that cycle.
 */
void heap_choose_first_horizon(proc_t *proc)
{
    const workload_t *workload = &proc->config->workload;
    double interval = FIRST_XID;

    for (const table_t *table = workload->tables; table < workload->tables + workload->table_count;
         table++)
        if (table->updates > 0)
            interval = fmin(interval, table->rows / table->updates);
    proc->maybe_needed = FIRST_XID - (xid_t)(machine_random(proc->task, STREAM_PROTOCOL) *
                                             sqrt(2 * proc->config->clients * interval));
}
