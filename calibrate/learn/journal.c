/*
 * A row is followed through its versions. An update names the place of the old version and of the
 * new one, and a place is used again only by a record that says so. So pruning moves no row.
 */
#include "calibrate/learn/journal.h"

#include <stdlib.h>

#include "sim/hardware/random.h"

enum {
    MOST_ACTS = 1 << 19, /* in the sample */
    FEWEST_SAMPLED = 64, /* transactions, however large */
    MOST_OFFSETS = 2048, /* MaxOffsetNumber */
    MOST_BETWEEN = 32,   /* records between a row's and that of its index entry */
    TOAST_CHUNK = 1996,  /* TOAST_MAX_CHUNK_SIZE */
    NEAR_OFFSETS = 4,    /* by which concurrent backends can get ascending keys out of order */
};

typedef struct {
    GArray *acts;
    logged_relation_t *sequence; /* that has logged, and waits for the insert that it is for */
    logged_relation_t *copied;   /* the table that COPY is filling, or NULL */
    uint32_t first_index;        /* the file of the index that each copied row enters first */
} open_t;

struct journal_state {
    GHashTable *relations; /* by database and file */
    GHashTable *open;      /* an open_t for each transaction or subtransaction ID */
    GArray *last_users;    /* for each row, the number of the last commit that used it */
    uint32_t newest_xid;   /* that was seen before the first commit */
    uint32_t highest_lot;  /* that the sample still takes */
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
    open_t *open = data;
    g_array_unref(open->acts);
    g_free(open);
}

static void clear_transaction(gpointer data)
{
    g_array_unref(((logged_transaction_t *)data)->acts);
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
        .highest_lot = UINT32_MAX};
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

/* What is remembered of a place, which is 0 at first. */
static uint32_t *memory_of(logged_relation_t *relation, item_pointer_t item)
{
    GArray *page = g_hash_table_lookup(relation->pages, GUINT_TO_POINTER(item.block));
    const guint offset = MIN(item.offset, MOST_OFFSETS);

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
    uint32_t *place = memory_of(table, record->item);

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
        *memory_of(table, record->new_item) = row;
    table->last_offset = MAX(table->last_offset, MAX(record->item.offset, record->new_item.offset));
    return row;
}

static act_t *last_act(const open_t *open)
{
    return open->acts->len > 0 ? &g_array_index(open->acts, act_t, open->acts->len - 1) : NULL;
}

/* With several lockers, the bits are those of the strongest, which need not be the newcomer. */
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
 * An update or a delete logs a lock by itself after it has waited, and so does an update that
 * leaves its page. Only FOR UPDATE claims the key for an update that does not change it.
 */
static bool is_effect_of(const act_t *lock, const act_t *change)
{
    const bool is_lock = lock->verb == VERB_LOCK || (lock->info & INFO_IS_MULTI) != 0;

    return is_lock && lock->row == change->row &&
           (change->verb == VERB_DELETE ||
            (change->verb == VERB_UPDATE && (lock->info & INFO_KEYS_UPDATED) == 0));
}

/*
 * An update of a large value locks its row, replaces the chunks in the TOAST table, and only then
 * is logged itself. All of that is one statement, of which the chunks are mere records.
 */
static bool fold_toast(GArray *acts, const act_t *update)
{
    act_t *all = (void *)acts->data;
    guint first = acts->len;

    if (all == NULL)
        return false;
    while (first > 0 && all[first - 1].table == all[acts->len - 1].table &&
           (all[first - 1].verb == VERB_INSERT || all[first - 1].verb == VERB_DELETE))
        first--;
    if (first == 0 || first == acts->len || !is_effect_of(&all[first - 1], update) ||
        all[first].verb != VERB_INSERT || (all[first].bytes < TOAST_CHUNK && !all[first].has_image))
        return false;
    for (guint i = first; i < acts->len; i++)
        all[i] = (act_t){.order = all[i].order,
                         .bytes = all[i].bytes,
                         .verb = VERB_OTHER,
                         .has_image = all[i].has_image};
    /* The row is held from the lock on. */
    const uint64_t order = all[first - 1].order;
    all[first - 1] = *update;
    all[first - 1].order = order;
    return true;
}

static void add_row_act(journal_t *journal, open_t *open, const wal_record_t *record, act_t act)
{
    open->copied = NULL;
    act.table = relation_of(journal, record);
    act.row = follow_row(journal, act.table, record);
    act.block = record->item.block;
    act.verb = verb_of(record);
    act.table->versions += act.verb == VERB_UPDATE || act.verb == VERB_DELETE;
    act.info = record->info;
    act.is_indexed = record->type == RECORD_UPDATE;
    if (act.verb == VERB_INSERT && open->sequence != NULL && open->sequence->owner == NULL)
        open->sequence->owner = act.table;
    if (last_act(open) != NULL && is_effect_of(last_act(open), &act))
        *last_act(open) = act;
    else if (act.verb != VERB_UPDATE || !fold_toast(open->acts, &act))
        g_array_append_val(open->acts, act);
}

/* An index's entries follow the heap record of their row. Returns false if this one does not. */
static bool add_entry(journal_t *journal, const open_t *open, const wal_record_t *record)
{
    const act_t *cause = last_act(open);

    /* Entries of other kinds of index may lie between. */
    for (int left = (int)MIN(open->acts->len, MOST_BETWEEN) - 1;
         left > 0 && cause->verb == VERB_OTHER; left--)
        cause--;
    if (cause == NULL || (cause->verb != VERB_INSERT && !cause->is_indexed))
        return false;

    logged_relation_t *index = relation_of(journal, record);
    uint32_t *last = memory_of(index, (item_pointer_t){record->item.block, 0});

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
static void add_copy(journal_t *journal, open_t *open, const wal_record_t *record)
{
    open->copied = relation_of(journal, record);
    open->copied->last_offset =
        (uint16_t)MAX(open->copied->last_offset, MAX(1, record->item.offset));
    open->first_index = 0;
    if (open->sequence != NULL && open->sequence->owner == NULL)
        open->sequence->owner = open->copied;
}

/* A copied row's first entry stands for the row, as an insert that has no record of its own. */
static void add_copied_row(open_t *open, const wal_record_t *record, uint64_t order)
{
    const act_t row = {.table = open->copied, .order = order, .verb = VERB_INSERT};

    open->first_index = open->first_index != 0 ? open->first_index : record->file;
    if (record->file == open->first_index)
        g_array_append_val(open->acts, row);
}

static void add_to_transaction(journal_t *journal, const wal_record_t *record)
{
    open_t *open = g_hash_table_lookup(journal->state->open, GUINT_TO_POINTER(record->xid));
    const act_t act = {.order = (uint64_t)journal->records,
                       .bytes = record->bytes,
                       .verb = VERB_OTHER,
                       .has_image = record->has_image};

    if (open == NULL) {
        open = g_new0(open_t, 1);
        open->acts = g_array_new(FALSE, FALSE, sizeof(act_t));
        g_hash_table_insert(journal->state->open, GUINT_TO_POINTER(record->xid), open);
    }
    if (record->type == RECORD_MULTI_INSERT)
        add_copy(journal, open, record);
    if (record->type == RECORD_INDEX_ENTRY && open->copied != NULL)
        add_copied_row(open, record, act.order);
    if (record->type <= RECORD_LOCK) {
        add_row_act(journal, open, record, act);
    } else if (record->type == RECORD_SEQUENCE) {
        open->sequence = relation_of(journal, record);
        open->sequence->is_sequence = true;
    } else if (record->type != RECORD_INDEX_ENTRY || !add_entry(journal, open, record)) {
        g_array_append_val(open->acts, act);
    }
}

/* Moves an ID's acts to `acts`. A subtransaction's come after an act for its savepoint. */
static void collect(journal_t *journal, uint32_t xid, bool is_subtransaction, GArray *acts)
{
    const open_t *open = g_hash_table_lookup(journal->state->open, GUINT_TO_POINTER(xid));

    if (open != NULL && open->acts->len > 0) {
        const act_t savepoint = {.order = g_array_index(open->acts, act_t, 0).order,
                                 .verb = VERB_SAVEPOINT};

        g_array_append_vals(acts, &savepoint, is_subtransaction);
        g_array_append_vals(acts, open->acts->data, open->acts->len);
    }
    g_hash_table_remove(journal->state->open, GUINT_TO_POINTER(xid));
}

static int by_order(gconstpointer left, gconstpointer right)
{
    const act_t *a = left;
    const act_t *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

/* A lock on a row that the transaction has is no statement's, but that of an update on its way. */
static void mark_returns(GArray *last_users, GArray *acts, uint32_t commit)
{
    guint kept = 0;

    for (guint i = 0; i < acts->len; i++) {
        act_t act = g_array_index(acts, act_t, i);
        uint32_t *last_user = &g_array_index(last_users, uint32_t, act.row);

        act.comes_back = act.row != 0 && *last_user == commit;
        *last_user = commit;
        if (act.verb != VERB_LOCK || !act.comes_back)
            g_array_index(acts, act_t, kept++) = act;
    }
    g_array_set_size(acts, kept);
}

/* Keeps a random half. How often two transactions want one row is the same in any such part. */
static void thin_sample(journal_t *journal)
{
    struct journal_state *state = journal->state;
    logged_transaction_t *all = &g_array_index(journal->sample, logged_transaction_t, 0);
    guint kept = 0;

    state->highest_lot /= 2;
    state->sampled_acts = 0;
    for (guint i = 0; i < journal->sample->len; i++) {
        const logged_transaction_t each = all[i];

        if (each.lot > state->highest_lot)
            continue;
        state->sampled_acts += each.acts->len + 1;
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
    const logged_transaction_t done = {.acts = g_array_new(FALSE, FALSE, sizeof(act_t)),
                                       .may_be_cut =
                                           (int32_t)(record->xid - state->newest_xid) <= 0,
                                       .lot = (uint32_t)seed_derive(0, number)};
    uint32_t xid = 0;

    collect(journal, record->xid, false, done.acts);
    for (const char *list = record->subtransactions; next_xid(&list, &xid);)
        collect(journal, xid, true, done.acts);
    g_array_sort(done.acts, by_order); /* which is stable */
    mark_returns(state->last_users, done.acts, (uint32_t)number);
    if (done.lot > state->highest_lot) {
        g_array_unref(done.acts);
        return;
    }
    g_array_append_val(journal->sample, done);
    state->sampled_acts += done.acts->len + 1;
    if (state->sampled_acts > MOST_ACTS && journal->sample->len > FEWEST_SAMPLED)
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
