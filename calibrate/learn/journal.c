/*
 * Builds a journal from WAL records. The operations of each transaction ID are collected until it
 * commits or aborts.
 *
 * To tell when two transactions touch the same row, we follow each row through its versions. An
 * update record names the item pointers of the old and the new version, and the row's number is
 * copied from one to the other. Pruning needs no handling, because an item pointer is reused only
 * by a later record that names it.
 */
#include "calibrate/learn/journal.h"

#include <stdlib.h>

#include "sim/hardware/random.h"

enum {
    MAX_OPERATIONS = 1 << 19, /* operations in the sample, beyond which it is thinned */
    MIN_SAMPLED = 64,         /* transactions that are kept, however large they are */
    MAX_OFFSET = 2048,        /* MaxOffsetNumber */
    MAX_RECORDS_BETWEEN = 32, /* records between a heap record and that of its index entry */
    TOAST_CHUNK = 1996,       /* TOAST_MAX_CHUNK_SIZE */
    NEAR_OFFSETS = 4,         /* how far concurrent backends can get ascending keys out of order */
};

typedef struct {
    GArray *operations;
    logged_relation_t *sequence; /* a sequence that was logged; the next insert shows its table */
    logged_relation_t *copied;   /* the table that COPY is filling, or NULL */
    uint32_t first_index;        /* the file of the index that each copied row enters first */
} open_transaction_t;

struct journal_state {
    GHashTable *relations;     /* by database and file */
    GHashTable *open;          /* an open_transaction_t for each transaction or subtransaction ID */
    GArray *last_users;        /* for each row, the number of the last commit that used it */
    uint32_t newest_xid;       /* the newest ID that was seen before the first commit */
    uint32_t max_sampling_key; /* transactions with a higher key are not sampled */
    size_t sampled_acts;
};

static guint hash_relation(gconstpointer key)
{
    const logged_relation_t *relation = key;
    return relation->file ^ relation->database << 16;
}

static gboolean same_relation(gconstpointer left, gconstpointer right)
{
    const logged_relation_t *a = left;
    const logged_relation_t *b = right;
    return a->file == b->file && a->database == b->database;
}

static void free_relation(gpointer data)
{
    logged_relation_t *relation = data;
    g_hash_table_unref(relation->pages);
    g_free(relation);
}

static void free_open(gpointer data)
{
    open_transaction_t *open = data;
    g_array_unref(open->operations);
    g_free(open);
}

static void clear_transaction(gpointer data)
{
    g_array_unref(((logged_transaction_t *)data)->operations);
}

journal_t *journal_new(void)
{
    journal_t *journal = g_new0(journal_t, 1);

    journal->relations = g_ptr_array_new_with_free_func(free_relation);
    journal->sample = g_array_new(FALSE, FALSE, sizeof(logged_transaction_t));
    g_array_set_clear_func(journal->sample, clear_transaction);
    journal->state = g_new(struct journal_state, 1);
    *journal->state = (struct journal_state){
        .relations = g_hash_table_new(hash_relation, same_relation),
        .open = g_hash_table_new_full(NULL, NULL, NULL, free_open),
        .last_users = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1),
        .max_sampling_key = UINT32_MAX};
    return journal;
}

void journal_free(journal_t *journal)
{
    g_hash_table_unref(journal->state->relations);
    g_hash_table_unref(journal->state->open);
    g_array_unref(journal->state->last_users);
    g_free(journal->state);
    g_array_unref(journal->sample);
    g_ptr_array_unref(journal->relations);
    g_free(journal);
}

static logged_relation_t *relation_of(journal_t *journal, const wal_record_t *record)
{
    const logged_relation_t key = {.database = record->database, .file = record->file};
    logged_relation_t *relation = g_hash_table_lookup(journal->state->relations, &key);

    if (relation == NULL) {
        relation = g_memdup2(&key, sizeof key);
        relation->number = journal->relations->len;
        relation->pages = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
        g_ptr_array_add(journal->relations, relation);
        g_hash_table_add(journal->state->relations, relation);
    }
    relation->last_block =
        MAX(relation->last_block, MAX(record->item.block, record->new_item.block));
    return relation;
}

/* Returns the value stored for an item pointer (see `pages`), which is 0 at first. */
static uint32_t *item_slot(logged_relation_t *relation, item_pointer_t item)
{
    GArray *page = g_hash_table_lookup(relation->pages, GUINT_TO_POINTER(item.block));
    const guint offset = MIN(item.offset, MAX_OFFSET);

    if (page == NULL) {
        page = g_array_new(FALSE, TRUE, sizeof(uint32_t));
        g_hash_table_insert(relation->pages, GUINT_TO_POINTER(item.block), page);
    }
    if (page->len <= offset)
        g_array_set_size(page, offset + 1);
    return &g_array_index(page, uint32_t, offset);
}

static uint32_t follow_row(journal_t *journal, logged_relation_t *table, const wal_record_t *record)
{
    GArray *rows = journal->state->last_users;
    uint32_t *place = item_slot(table, record->item);

    if (record->type != RECORD_INSERT && *place == 0) {
        table->old_rows++;
        table->old_offsets += record->item.offset;
    }
    if (record->type == RECORD_INSERT || *place == 0) {
        *place = rows->len;
        g_array_set_size(rows, rows->len + 1);
    }
    const uint32_t row = *place;
    if (record->new_item.offset != 0)
        *item_slot(table, record->new_item) = row;
    table->last_offset = MAX(table->last_offset, MAX(record->item.offset, record->new_item.offset));
    return row;
}

static operation_t *last_operation(const open_transaction_t *open)
{
    return open->operations->len > 0
               ? &g_array_index(open->operations, operation_t, open->operations->len - 1)
               : NULL;
}

/*
 * With a MultiXact, a lock record's flags describe the strongest locker, which need not be the new
 * one. So such a lock is taken to be a shared one.
 */
static verb_t verb_of(const wal_record_t *record)
{
    switch (record->type) {
    case RECORD_INSERT:
        return VERB_INSERT;
    case RECORD_DELETE:
        return VERB_DELETE;
    case RECORD_LOCK:
        return (record->info & (INFO_KEY_SHARE | INFO_IS_MULTI)) != 0 ? VERB_SHARE : VERB_LOCK;
    default:
        return VERB_UPDATE;
    }
}

/*
 * Whether a lock record is only a side effect of the change that follows it. An update or delete
 * logs a lock after it has waited, and so does an update that moves the row to another page. But if
 * the lock covers the key and an update follows, it is taken for a SELECT FOR UPDATE.
 */
static bool is_side_effect_of(const operation_t *lock, const operation_t *change)
{
    const bool is_lock = lock->verb == VERB_LOCK || (lock->info & INFO_IS_MULTI) != 0;

    return is_lock && lock->row == change->row &&
           (change->verb == VERB_DELETE ||
            (change->verb == VERB_UPDATE && (lock->info & INFO_KEYS_UPDATED) == 0));
}

/*
 * An update of a large value locks its row, replaces the chunks in the TOAST table, and only then
 * logs the update itself. If the last operations have that pattern, this merges them into one
 * update followed by plain WAL records, and returns true.
 */
static bool fold_toast(GArray *operations, const operation_t *update)
{
    operation_t *all = (void *)operations->data;
    guint first = operations->len;

    if (all == NULL)
        return false;
    while (first > 0 && all[first - 1].table == all[operations->len - 1].table &&
           (all[first - 1].verb == VERB_INSERT || all[first - 1].verb == VERB_DELETE))
        first--;
    if (first == 0 || first == operations->len || !is_side_effect_of(&all[first - 1], update) ||
        all[first].verb != VERB_INSERT || (all[first].bytes < TOAST_CHUNK && !all[first].has_image))
        return false;
    for (guint i = first; i < operations->len; i++)
        all[i] = (operation_t){.order = all[i].order,
                               .bytes = all[i].bytes,
                               .verb = VERB_OTHER,
                               .has_image = all[i].has_image};
    /* The row is held from the time of the lock, so the update takes the lock's position. */
    const uint64_t order = all[first - 1].order;
    all[first - 1] = *update;
    all[first - 1].order = order;
    return true;
}

static void add_row_operation(journal_t *journal, open_transaction_t *open,
                              const wal_record_t *record, operation_t operation)
{
    open->copied = NULL;
    operation.table = relation_of(journal, record);
    operation.row = follow_row(journal, operation.table, record);
    operation.block = record->item.block;
    operation.verb = verb_of(record);
    operation.table->versions += operation.verb == VERB_UPDATE || operation.verb == VERB_DELETE;
    operation.info = record->info;
    operation.is_indexed = record->type == RECORD_UPDATE;
    if (operation.verb == VERB_INSERT && open->sequence != NULL && open->sequence->owner == NULL)
        open->sequence->owner = operation.table;
    if (last_operation(open) != NULL && is_side_effect_of(last_operation(open), &operation))
        *last_operation(open) = operation;
    else if (operation.verb != VERB_UPDATE || !fold_toast(open->operations, &operation))
        g_array_append_val(open->operations, operation);
}

/*
 * Attributes an index entry to the insert or non-HOT update that precedes it. Returns false if
 * there is none.
 */
static bool add_entry(journal_t *journal, const open_transaction_t *open,
                      const wal_record_t *record)
{
    const operation_t *cause = last_operation(open);

    /* Entries of other kinds of index may lie between. */
    for (int left = (int)MIN(open->operations->len, MAX_RECORDS_BETWEEN) - 1;
         left > 0 && cause->verb == VERB_OTHER; left--)
        cause--;
    if (cause == NULL || (cause->verb != VERB_INSERT && !cause->is_indexed))
        return false;

    logged_relation_t *index = relation_of(journal, record);
    uint32_t *last = item_slot(index, (item_pointer_t){record->item.block, 0});

    index->owner = cause->table;
    index->entries++;
    index->appended += *last != 0 && abs((int)record->item.offset - (int)*last - 1) <= NEAR_OFFSETS;
    *last = record->item.offset;
    if (index->last_xid != record->xid) {
        index->transactions++;
        index->same_leaf += index->last_leaf == record->item.block;
        index->last_xid = record->xid;
    }
    index->last_leaf = record->item.block;
    return true;
}

/* COPY logs its rows a page at a time, and later their entries one by one. */
static void add_copy(journal_t *journal, open_transaction_t *open, const wal_record_t *record)
{
    open->copied = relation_of(journal, record);
    open->copied->last_offset =
        (uint16_t)MAX(open->copied->last_offset, MAX(1, record->item.offset));
    open->first_index = 0;
    if (open->sequence != NULL && open->sequence->owner == NULL)
        open->sequence->owner = open->copied;
}

/* Counts a row of COPY at its first index entry, as an insert with no record of its own. */
static void add_copied_row(open_transaction_t *open, const wal_record_t *record, uint64_t order)
{
    const operation_t row = {.table = open->copied, .order = order, .verb = VERB_INSERT};

    open->first_index = open->first_index != 0 ? open->first_index : record->file;
    if (record->file == open->first_index)
        g_array_append_val(open->operations, row);
}

static void add_to_transaction(journal_t *journal, const wal_record_t *record)
{
    open_transaction_t *open =
        g_hash_table_lookup(journal->state->open, GUINT_TO_POINTER(record->xid));
    const operation_t operation = {.order = (uint64_t)journal->records,
                                   .bytes = record->bytes,
                                   .verb = VERB_OTHER,
                                   .has_image = record->has_image};

    if (open == NULL) {
        open = g_new0(open_transaction_t, 1);
        open->operations = g_array_new(FALSE, FALSE, sizeof(operation_t));
        g_hash_table_insert(journal->state->open, GUINT_TO_POINTER(record->xid), open);
    }
    if (record->type == RECORD_MULTI_INSERT)
        add_copy(journal, open, record);
    if (record->type == RECORD_INDEX_ENTRY && open->copied != NULL)
        add_copied_row(open, record, operation.order);
    if (record->type <= RECORD_LOCK) {
        add_row_operation(journal, open, record, operation);
    } else if (record->type == RECORD_SEQUENCE) {
        open->sequence = relation_of(journal, record);
        open->sequence->is_sequence = true;
    } else if (record->type != RECORD_INDEX_ENTRY || !add_entry(journal, open, record)) {
        g_array_append_val(open->operations, operation);
    }
}

/* Hands over the operations of one transaction ID. A subtransaction's follow a savepoint. */
static void collect(journal_t *journal, uint32_t xid, bool is_subtransaction, GArray *operations)
{
    const open_transaction_t *open =
        g_hash_table_lookup(journal->state->open, GUINT_TO_POINTER(xid));

    if (open != NULL && open->operations->len > 0) {
        const operation_t savepoint = {
            .order = g_array_index(open->operations, operation_t, 0).order, .verb = VERB_SAVEPOINT};

        g_array_append_vals(operations, &savepoint, is_subtransaction);
        g_array_append_vals(operations, open->operations->data, open->operations->len);
    }
    g_hash_table_remove(journal->state->open, GUINT_TO_POINTER(xid));
}

static int by_order(gconstpointer left, gconstpointer right)
{
    const operation_t *a = left;
    const operation_t *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

/*
 * Marks the operations on rows that the transaction has used before. A lock on such a row is
 * dropped, because it is a side effect of an update and not a statement of its own.
 */
static void mark_revisits(GArray *last_users, GArray *operations, uint32_t commit)
{
    guint kept = 0;

    for (guint i = 0; i < operations->len; i++) {
        operation_t operation = g_array_index(operations, operation_t, i);
        uint32_t *last_user = &g_array_index(last_users, uint32_t, operation.row);

        operation.is_revisit = operation.row != 0 && *last_user == commit;
        *last_user = commit;
        if (operation.verb != VERB_LOCK || !operation.is_revisit)
            g_array_index(operations, operation_t, kept++) = operation;
    }
    g_array_set_size(operations, kept);
}

/*
 * Keeps a random half of the sample. That does not bias the probability that two transactions use
 * the same row.
 */
static void thin_sample(journal_t *journal)
{
    struct journal_state *state = journal->state;
    logged_transaction_t *all = &g_array_index(journal->sample, logged_transaction_t, 0);
    guint kept = 0;

    state->max_sampling_key /= 2;
    state->sampled_acts = 0;
    for (guint i = 0; i < journal->sample->len; i++) {
        const logged_transaction_t each = all[i];

        if (each.sampling_key > state->max_sampling_key)
            continue;
        state->sampled_acts += each.operations->len + 1;
        all[i] = all[kept];
        all[kept++] = each;
    }
    g_array_set_size(journal->sample, kept);
}

/* Takes the first ID off a record's list of subtransactions. Returns false at its end. */
static bool next_xid(const char **list, uint32_t *xid)
{
    const char *start = *list;
    char *end = NULL;

    if (start == NULL)
        return false;
    *xid = (uint32_t)strtoul(start, &end, 10);
    *list = end;
    return end != start;
}

static void commit(journal_t *journal, const wal_record_t *record)
{
    struct journal_state *state = journal->state;
    const uint64_t number = (uint64_t)++journal->commits;
    const logged_transaction_t done = {.operations = g_array_new(FALSE, FALSE, sizeof(operation_t)),
                                       .may_be_cut =
                                           (int32_t)(record->xid - state->newest_xid) <= 0,
                                       .sampling_key = (uint32_t)seed_derive(0, number)};
    uint32_t xid = 0;

    collect(journal, record->xid, false, done.operations);
    for (const char *list = record->subtransactions; next_xid(&list, &xid);)
        collect(journal, xid, true, done.operations);
    g_array_sort(done.operations, by_order); /* a stable sort */
    mark_revisits(state->last_users, done.operations, (uint32_t)number);
    if (done.sampling_key > state->max_sampling_key) {
        g_array_unref(done.operations);
        return;
    }
    g_array_append_val(journal->sample, done);
    state->sampled_acts += done.operations->len + 1;
    if (state->sampled_acts > MAX_OPERATIONS && journal->sample->len > MIN_SAMPLED)
        thin_sample(journal);
}

static void forget(GHashTable *open, const wal_record_t *abort)
{
    uint32_t xid = 0;

    g_hash_table_remove(open, GUINT_TO_POINTER(abort->xid));
    for (const char *list = abort->subtransactions; next_xid(&list, &xid);)
        g_hash_table_remove(open, GUINT_TO_POINTER(xid));
}

void journal_add(void *context, const wal_record_t *record)
{
    journal_t *journal = context;
    struct journal_state *state = journal->state;

    journal->records++;
    journal->images += record->has_image;
    if (journal->commits == 0 && record->xid != 0 &&
        (state->newest_xid == 0 || (int32_t)(record->xid - state->newest_xid) > 0))
        state->newest_xid = record->xid;

    if (record->type == RECORD_COMMIT) {
        commit(journal, record);
    } else if (record->type == RECORD_ABORT) {
        journal->aborts++;
        forget(state->open, record);
    } else if (record->type == RECORD_PRUNE) {
        relation_of(journal, record)->prunes++;
    } else if (record->type != RECORD_EFFECT && record->xid != 0) {
        add_to_transaction(journal, record);
    } else if (record->type == RECORD_OTHER) {
        journal->loose_records++;
        journal->loose_bytes += record->bytes;
    }
}
