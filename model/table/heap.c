/*
 * What a statement does to one row (heapam.c, heapam_handler.c, nodeModifyTable.c).
 *
 * Left out: sequential scans. Every update is taken to be HOT, so that it changes no index.
 */
#include <math.h>

#include "model/server.h"

enum {
    MOST_PAGES_ADDED = 64 /* MAX_BUFFERS_TO_EXTEND_BY */
};

/*
 * LockRelationOid and ExecOpenIndices. A statement locks the index that it searches to the end, and
 * the others while it runs.
 */
static void lock_with_indexes(proc_t *proc, int table, bool to_write, bool searches)
{
    relation_lock_for(proc, table, to_write);
    for (int index = table_of(proc, table)->next_index; index != NO_TABLE;
         index = table_of(proc, index)->next_index) {
        if (searches || to_write)
            relation_lock_for(proc, index, to_write);
        if (!searches && to_write)
            fast_path_visit(proc);
        searches = false;
    }
}

/* Goes to the step's row. Returns whether that lies on another page than the last one. */
static bool move_to_row(proc_t *proc, const step_t *step)
{
    const table_t *table = table_of(proc, step->table);
    table_use_t *use = &proc->tables[step->table];

    if (step->pick == PICK_RANDOM)
        use->key = machine_random(proc->task, STREAM_WORK);
    else if (step->pick == PICK_NEXT)
        use->key = fmod(use->key + 1 / table->rows, 1);
    if (step->pick != PICK_RANDOM && (uint64_t)(use->key * table->pages) == use->page)
        return false;
    table_seek(proc, step->table, use->key);
    return true;
}

/* An index scan, and heapam_index_fetch_tuple. Returns the row's page, pinned. */
static buffer_t *fetch_row(proc_t *proc, const step_t *step, bool to_write)
{
    const int index = table_of(proc, step->table)->next_index;
    const bool moved = move_to_row(proc, step);

    if (step->pick == PICK_NEXT) {
        relation_lock_for(proc, step->table, to_write);
    } else {
        lock_with_indexes(proc, step->table, to_write, true);
        btree_look_up(proc, index, proc->tables[step->table].key);
    }

    buffer_t *buffer = buffer_read(proc, step->table, moved);
    if (moved || step->pick != PICK_NEXT)
        heap_prune(proc, step->table, buffer);
    buffer_lock(proc, buffer, LW_SHARED);
    heap_walk_chain(proc, step->table, buffer);
    buffer_unlock(proc, buffer, LW_SHARED);
    return buffer;
}

/* IndexNext */
void heap_select(proc_t *proc, const step_t *step)
{
    buffer_release(proc, fetch_row(proc, step, false));
}

/* heap_fetch: a version whose place is known. */
static void fetch_version(proc_t *proc, int table)
{
    buffer_unlock_page(proc, buffer_lock_page(proc, table, false, LW_SHARED), LW_SHARED);
}

/*
 * heap_update's wait for the row. With the page locked exclusively, as it is again on return. Takes
 * the row, and says in `waited` whether another transaction had it first. Returns false instead if
 * waiting would be a deadlock.
 */
static bool take_row(proc_t *proc, int table, buffer_t *buffer, bool *waited)
{
    const row_t row = row_at(proc, table);

    for (;;) {
        const writer_t writer = row_writer(proc, row);
        if (writer.running == NULL) {
            if (row_take(proc, row, writer))
                return true;
            continue;
        }
        transaction_id_is_in_progress(proc); /* HeapTupleSatisfiesUpdate */
        buffer_unlock(proc, buffer, LW_EXCLUSIVE);
        const bool ended = xid_lock_wait(proc, writer.running, writer.xid, !*waited);
        buffer_lock(proc, buffer, LW_EXCLUSIVE);
        if (!ended)
            return false;
        clog_look_up(proc, writer.xid, 0);
        *waited = true;
    }
}

/* heapam_tuple_lock has locked the newest version. The statement starts again from that one. */
static void recheck(proc_t *proc, int table, buffer_t *buffer)
{
    transaction_id_is_in_progress(proc);
    buffer_change(proc, buffer, table, ROW_LOCK_RECORD_SIZE);
    buffer_unlock(proc, buffer, LW_EXCLUSIVE);
    row_recheck(proc);
    fetch_version(proc, table);
    buffer_lock(proc, buffer, LW_EXCLUSIVE);
}

/* ExecUpdate and heap_update. The scan's pin is kept through any wait, and prevents pruning. */
void heap_update_row(proc_t *proc, const step_t *step)
{
    buffer_t *scanned = fetch_row(proc, step, true);
    bool waited = false;

    fetch_version(proc, step->table);
    xact_assign_xid(proc);
    multi_xact_set_oldest_member(proc);

    buffer_t *buffer = buffer_lock_page(proc, step->table, false, LW_EXCLUSIVE);
    if (take_row(proc, step->table, buffer, &waited) && waited)
        recheck(proc, step->table, buffer);
    heap_page_note_update(proc, step->table, buffer);
    buffer_change(proc, buffer, step->table, (uint64_t)step->amount);
    buffer_unlock_page(proc, buffer, LW_EXCLUSIVE);
    buffer_release(proc, scanned);
}

/* heap_insert, and ExecInsertIndexTuples. */
void heap_insert_row(proc_t *proc, const step_t *step)
{
    const table_t *table = table_of(proc, step->table);
    const double growth = table->growth > 0 ? table->growth : step->amount / WAL_PAGE_SIZE;

    lock_with_indexes(proc, step->table, true, false);
    xact_assign_xid(proc);
    if (machine_random(proc->task, STREAM_WORK) < growth)
        relation_new_page(proc, step->table, MOST_PAGES_ADDED);

    buffer_t *buffer = buffer_read_own(proc, step->table);
    buffer_lock(proc, buffer, LW_EXCLUSIVE);
    buffer_change(proc, buffer, NO_TABLE, (uint64_t)step->amount);
    buffer_unlock_page(proc, buffer, LW_EXCLUSIVE);

    if (step->pick == PICK_RANDOM)
        table_seek_at_random(proc, step->table);
    for (int index = table->next_index; index != NO_TABLE;
         index = table_of(proc, index)->next_index)
        btree_insert(proc, index, proc->tables[step->table].key);
}
