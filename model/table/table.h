/* Tables, indexes and sequences: their pages and rows, and what statements do to them. */
#ifndef WALSIM_MODEL_TABLE_TABLE_H
#define WALSIM_MODEL_TABLE_TABLE_H

#include "model/xact/xact.h"

enum {
    ROW_LOCK_RECORD_SIZE = 54,
    DELETE_RECORD_SIZE = 54,
    HINT_RECORD_SIZE = 49, /* without its image */
};

typedef struct {
    /* BufferDesc: the pin count and the content lock are on one cache line, or in one word. */
    _Alignas(CACHE_LINE_SIZE) shared_word_t state;
    lwlock_t content;

    /* The page's header, under that lock. Pruning's first test reads it with only a pin. */
    _Alignas(CACHE_LINE_SIZE) char header;
    /* Which of the pages that share this buffer the fields below describe, plus one. */
    uint64_t page;
    xid_t prune_xid;    /* its oldest writer since it was pruned, or 0 */
    xid_t last_xid;     /* its latest */
    xid_t pruned_below; /* writers below this have left no old versions, and no missing hint bits */
    int old_versions;
    int unhinted; /* updates whose versions nobody has looked at since */
} buffer_t;

/* Stands for a file's free space map. */
typedef struct {
    _Alignas(CACHE_LINE_SIZE) shared_word_t spare_pages;
} extension_t;

/* What a real server would find out from a row's other versions, and from its multixact. */
typedef struct {
    uint32_t updates;
    xid_t last_sharer;
} row_past_t;

/* A workload's table. A large one is folded onto fewer buffers and row slots. */
typedef struct {
    buffer_t *buffers;
    uint64_t buffer_count;
    shared_word_t *row_slots;
    row_past_t *row_pasts; /* one for each slot */
    uint64_t row_slot_count;
    extension_t *extensions; /* one for each copy */
    uint64_t extension_count;
} relation_t;

static inline const table_t *table_of(const proc_t *proc, int table)
{
    return &proc->config->workload.tables[table];
}

/* buffer.c: ReadBuffer and ReleaseBuffer, for the page in the backend's table_use_t. */
buffer_t *buffer_read(proc_t *proc, int table, bool may_miss);
/* The page at the end of a table that this backend inserts into, and nobody else. */
buffer_t *buffer_read_own(proc_t *proc, int table);
void buffer_release(proc_t *proc, buffer_t *buffer);
/* LockBuffer. The page's header is fetched with it. */
void buffer_lock(proc_t *proc, buffer_t *buffer, lwlock_mode_t mode);
void buffer_unlock(proc_t *proc, buffer_t *buffer, lwlock_mode_t mode);
/* ConditionalLockBufferForCleanup: an exclusive lock, if nobody else has a pin. */
bool buffer_try_cleanup_lock(proc_t *proc, buffer_t *buffer);
/* buffer_read and buffer_lock together, and their reverse. */
buffer_t *buffer_lock_page(proc_t *proc, int table, bool may_miss, lwlock_mode_t mode);
void buffer_unlock_page(proc_t *proc, buffer_t *buffer, lwlock_mode_t mode);
/* Changes a locked page, and logs that. With NO_TABLE the page is new, and needs no image. */
void buffer_change(proc_t *proc, buffer_t *buffer, int table, uint64_t record_size);
/* With the page locked in any mode: reads its LSN; or sets a hint bit in it. */
void buffer_read_lsn(proc_t *proc, buffer_t *buffer);
void buffer_hint(proc_t *proc, buffer_t *buffer, int table);
/* Moves the backend to the page that holds `key`, which is from 0 to 1. */
void table_seek(proc_t *proc, int table, double key);

/* row_choice.c: moves it to a random row, which is more likely a hot one if the table has any. */
void table_seek_at_random(proc_t *proc, int table);

/* extension.c: an empty page, for which the table may grow by up to `most_pages`. */
void relation_new_page(proc_t *proc, int table, int most_pages);
void relation_extend_in_bulk(proc_t *proc, int table, double pages);

/* row.c: the row at the backend's place in a table. */
typedef struct {
    shared_word_t *slot;
    row_past_t *past;
    uint64_t tag; /* tells apart the rows that are folded onto the slot */
    uint64_t id;  /* tells it from those of all tables; never 0 */
} row_t;

/* How a transaction holds a row, as bits. */
enum {
    HOLD_LOCK_ONLY = 1, /* it has made no new version */
    HOLD_KEYS = 2,      /* it may change the key, or delete the row, so nobody can share it */
};

typedef struct {
    xid_t xid;         /* 0 if the row has not been written during the simulation */
    pgproc_t *running; /* its process, if it is another's and has not ended */
    unsigned hold;
    bool hinted;
    uint32_t version; /* the newest that another transaction can see */
    uint64_t seen;    /* the slot's value */
} writer_t;

row_t row_at(const proc_t *proc, int table);
writer_t row_writer(proc_t *proc, row_t row);
void row_set_hint(proc_t *proc, row_t row, writer_t writer);
/* Makes the row this transaction's, unless it has changed since `writer` was read. */
bool row_take(proc_t *proc, row_t row, writer_t writer, unsigned hold);
/* Counts the other transactions that share the row, and leaves one of them in `one`. */
int row_sharers(const proc_t *proc, row_t row, writer_t *one);

/* Whether the process's own transaction holds the row. `with_keys` asks for its keys too. */
bool row_is_held(proc_t *proc, row_t row, bool with_keys);
void row_share(proc_t *proc, row_t row);
void rows_release_shared(proc_t *proc);

/*
 * row_lock.c. These wait for the row if they must. They are called with its page locked
 * exclusively, and return so. Without a page, `buffer` is NULL.
 */

/* Takes the row, whose `version` the statement has found, for an update or for `hold`. */
void row_lock(proc_t *proc, int table, buffer_t *buffer, uint32_t version, unsigned hold);
/* FOR KEY SHARE */
void row_lock_shared(proc_t *proc, int table, buffer_t *buffer);

/* prune.c: heap_page_prune_opt, on a pinned page. */
void heap_prune(proc_t *proc, int table, buffer_t *buffer);
/* Gives a new backend the horizon of one that has been running for a while. */
void heap_choose_first_horizon(proc_t *proc);
/* With the page locked exclusively: one of its rows has got a new version. */
void heap_page_note_update(proc_t *proc, int table, buffer_t *buffer);
/* With the page locked: heap_hot_search_buffer, which returns the version that it finds. */
uint32_t heap_walk_chain(proc_t *proc, int table, buffer_t *buffer);

/* heap.c: the steps that are about one row. */
void heap_select(proc_t *proc, const step_t *step);
void heap_lock_row(proc_t *proc, const step_t *step);
void heap_update_row(proc_t *proc, const step_t *step);
void heap_delete_row(proc_t *proc, const step_t *step);
void heap_insert_row(proc_t *proc, const step_t *step);

/* btree.c. Looking up in NO_TABLE does nothing. */
void btree_look_up(proc_t *proc, int index, double key);
/* Where the keys ascend, a new key goes to the nearest end, and an old one to its own place. */
void btree_insert(proc_t *proc, int index, double key, bool is_new);

/* sequence.c */
void sequence_next_value(proc_t *proc, int sequence);

#endif
