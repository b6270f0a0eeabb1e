/*
 * B-tree indexes (nbtsearch.c, nbtinsert.c). A descent pins and locks one page of each level in
 * turn. It changes none of them, but pinning, locking, unlocking and unpinning each write to the
 * buffer's header. So the cache line of the root's header moves between the cores of all who use
 * the index, up to four times in each descent.
 *
 * Left out: splits above the leaves, and deduplication.
 */
#include <math.h>

#include "model/server.h"

enum {
    ENTRY_RECORD_SIZE = 64,
    PARENT_RECORD_SIZE = 72,
    END_SPLIT_RECORD_SIZE = 900, /* a split at the end moves a tenth of the page, not half */
    FAST_PATH_LEVELS = 3,        /* BTREE_FASTPATH_MIN_LEVEL, with the leaves */
};

/* _bt_getbuf */
static buffer_t *lock_level(proc_t *proc, int level, double key, lwlock_mode_t mode)
{
    table_seek(proc, level, key);
    return buffer_lock_page(proc, level, true, mode);
}

/* _bt_search, from the root down to `level`. */
static void descend(proc_t *proc, int level, double key) /* NOLINT(misc-no-recursion) */
{
    if (level == NO_TABLE)
        return;
    descend(proc, table_of(proc, level)->above, key);

    buffer_t *buffer = lock_level(proc, level, key, LW_SHARED);
    machine_compute(proc->task, proc->config->costs.page);
    buffer_unlock_page(proc, buffer, LW_SHARED);
}

/* _bt_first. A scan notes its leaf's LSN before it lets go of the page. */
void btree_look_up(proc_t *proc, int index, double key)
{
    if (index == NO_TABLE)
        return;
    descend(proc, table_of(proc, index)->above, key);

    buffer_t *leaf = lock_level(proc, index, key, LW_SHARED);
    machine_compute(proc->task, proc->config->costs.page);
    buffer_read_lsn(proc, leaf);
    buffer_unlock_page(proc, leaf, LW_SHARED);
}

/* Whether inserts use the cached rightmost leaf. That needs one end per index, and a tall tree. */
static bool remembers_last_leaf(const proc_t *proc, int index)
{
    int levels = 0;

    for (int level = index; level != NO_TABLE; level = table_of(proc, level)->above)
        levels++;
    return levels >= FAST_PATH_LEVELS &&
           table_of(proc, index)->ends == table_of(proc, index)->copies;
}

/* _bt_search_insert. Whoever finds the remembered leaf busy starts from the root. */
static buffer_t *lock_leaf(proc_t *proc, int index, double key, bool at_end)
{
    if (at_end && remembers_last_leaf(proc, index)) {
        table_seek(proc, index, key);
        buffer_t *leaf = buffer_read(proc, index, false);
        if (lwlock_conditional_acquire(proc, &leaf->content, LW_EXCLUSIVE))
            return leaf;
        buffer_release(proc, leaf);
    }
    descend(proc, table_of(proc, index)->above, key);
    table_seek(proc, index, key);
    return buffer_lock_page(proc, index, !at_end, LW_EXCLUSIVE);
}

/* _bt_split and _bt_insert_parent. The leaf stays locked while the file grows. */
static void split(proc_t *proc, int index, buffer_t *leaf, double key, bool at_end)
{
    const table_t *leaves = table_of(proc, index);

    relation_new_page(proc, index, 1);
    buffer_change(proc, leaf, NO_TABLE, at_end ? END_SPLIT_RECORD_SIZE : LARGEST_DERIVED_RECORD);
    if (leaves->above == NO_TABLE)
        return;

    buffer_t *parent = lock_level(proc, leaves->above, key, LW_EXCLUSIVE);
    buffer_change(proc, parent, NO_TABLE, PARENT_RECORD_SIZE);
    buffer_unlock_page(proc, parent, LW_EXCLUSIVE);
}

/* _bt_doinsert */
void btree_insert(proc_t *proc, int index, double key, bool is_new)
{
    const table_t *leaves = table_of(proc, index);
    const bool at_end = is_new && leaves->ends > 0;

    if (at_end)
        key = (floor(key * leaves->ends) + 1) / leaves->ends - 0.5 / leaves->pages;
    buffer_t *leaf = lock_leaf(proc, index, fmax(key, 0), at_end);
    machine_compute(proc->task, proc->config->costs.page); /* the search within the leaf */
    if (machine_random(proc->task, STREAM_WORK) < leaves->growth)
        split(proc, index, leaf, fmax(key, 0), at_end);
    else
        buffer_change(proc, leaf, at_end ? NO_TABLE : index, ENTRY_RECORD_SIZE);
    buffer_unlock_page(proc, leaf, LW_EXCLUSIVE);
}
