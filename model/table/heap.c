/*
 * What a statement does to one row (heapam.c, heapam_handler.c, nodeModifyTable.c).
 *
 * Left out: sequential scans, and the index entries that dead rows leave behind.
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

    if (step->pick == PICK_RANDOM) {
        table_seek_at_random(proc, step->table);
        return true;
    }
    if (step->pick == PICK_NEXT)
        use->key = fmod(use->key + 1 / table->rows, 1);
    if ((uint64_t)(use->key * table->pages) == use->page)
        return false;
    table_seek(proc, step->table, use->key);
    return true;
}

typedef struct {
    buffer_t *page; /* pinned */
    uint32_t version;
} found_t;

/* An index scan, and heapam_index_fetch_tuple. */
static found_t fetch_row(proc_t *proc, const step_t *step, bool to_write)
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
    const uint32_t version = heap_walk_chain(proc, step->table, buffer);
    buffer_unlock(proc, buffer, LW_SHARED);
    return (found_t){buffer, version};
}

/* IndexNext */
void heap_select(proc_t *proc, const step_t *step)
{
    buffer_release(proc, fetch_row(proc, step, false).page);
}

/* Returns the row's page, locked. The scan's pin is kept through any wait, and prevents pruning. */
static buffer_t *prepare_change(proc_t *proc, int table)
{
    xact_assign_xid(proc);
    multi_xact_set_oldest_member(proc);
    return buffer_lock_page(proc, table, false, LW_EXCLUSIVE);
}

static void finish_change(proc_t *proc, int table, found_t found, uint64_t record_size)
{
    buffer_change(proc, found.page, table, record_size);
    buffer_unlock_page(proc, found.page, LW_EXCLUSIVE);
    buffer_release(proc, found.page);
}

/* ExecLockRows: FOR UPDATE, or the FOR KEY SHARE with which a foreign key checks its parent. */
void heap_lock_row(proc_t *proc, const step_t *step)
{
    const found_t found = fetch_row(proc, step, false);
    buffer_t *buffer = prepare_change(proc, step->table);

    /* heap_lock_tuple logs nothing for a lock that the transaction has. */
    if (row_is_held(proc, row_at(proc, step->table), step->kind != STEP_SHARE_ROW)) {
        buffer_unlock_page(proc, buffer, LW_EXCLUSIVE);
        buffer_release(proc, found.page);
        return;
    }
    if (step->kind == STEP_SHARE_ROW)
        row_lock_shared(proc, step->table, buffer);
    else
        row_lock(proc, step->table, buffer, found.version, HOLD_LOCK_ONLY | HOLD_KEYS);
    finish_change(proc, step->table, found, ROW_LOCK_RECORD_SIZE);
}

/* ExecInsertIndexTuples. An update keeps the key of the first index, and may change the others. */
static void insert_index_entries(proc_t *proc, int table, bool is_new_row)
{
    const int first = table_of(proc, table)->next_index;

    for (int index = first; index != NO_TABLE; index = table_of(proc, index)->next_index)
        btree_insert(proc, index, proc->tables[table].key, is_new_row || index != first);
}

/* ExecUpdate and heap_update. Unless the update is HOT, every index gets a new entry. */
void heap_update_row(proc_t *proc, const step_t *step)
{
    const found_t found = fetch_row(proc, step, true);

    /* heap_fetch, for the columns that stay. */
    buffer_unlock_page(proc, buffer_lock_page(proc, step->table, false, LW_SHARED), LW_SHARED);

    buffer_t *buffer = prepare_change(proc, step->table);
    row_lock(proc, step->table, buffer, found.version, 0);
    heap_page_note_update(proc, step->table, buffer);
    finish_change(proc, step->table, found, (uint64_t)step->amount);
    if (step->indexed > 0 && machine_random(proc->task, STREAM_WORK) < step->indexed)
        insert_index_entries(proc, step->table, false);
}

/* ExecDelete and heap_delete. The table keeps its size, as if another row took this one's place. */
void heap_delete_row(proc_t *proc, const step_t *step)
{
    const found_t found = fetch_row(proc, step, true);
    buffer_t *buffer = prepare_change(proc, step->table);

    row_lock(proc, step->table, buffer, found.version, HOLD_KEYS);
    heap_page_note_update(proc, step->table, buffer);
    finish_change(proc, step->table, found, DELETE_RECORD_SIZE);
}

/* ExecInsert and heap_insert. */
void heap_insert_row(proc_t *proc, const step_t *step)
{
    const table_t *table = table_of(proc, step->table);
    const double growth = table->growth > 0 ? table->growth : step->amount / WAL_PAGE_SIZE;

    lock_with_indexes(proc, step->table, true, false);
    xact_assign_xid(proc);
    /* A new row is none of the hot ones. */
    if (step->pick == PICK_RANDOM)
        table_seek(proc, step->table, machine_random(proc->task, STREAM_WORK));
    /* CopyMultiInsertBufferFlush has logged the row with the others of its page. */
    if (step->amount == 0) {
        insert_index_entries(proc, step->table, true);
        return;
    }
    if (machine_random(proc->task, STREAM_WORK) < growth)
        relation_new_page(proc, step->table, MOST_PAGES_ADDED);

    buffer_t *buffer = buffer_read_own(proc, step->table);
    buffer_lock(proc, buffer, LW_EXCLUSIVE);
    buffer_change(proc, buffer, NO_TABLE, (uint64_t)step->amount);
    buffer_unlock_page(proc, buffer, LW_EXCLUSIVE);
    insert_index_entries(proc, step->table, true);
}
