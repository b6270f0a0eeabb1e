/*
 * Sorts transactions into kinds. Two transactions are of one kind if they apply the same verbs to
 * the same families of tables, no matter how often. The steps of a kind are ordered by their mean
 * position within its transactions.
 */
#include "calibrate/learn/mix.h"

#include <math.h>
#include <string.h>

/* A step becomes a loop if over this share of its transactions repeat it many times. */
#define LOOP_SHARE 0.1
/* Once `rare` is this high, steps are scarce, and whatever is done twice becomes a loop. */
#define RARE_FORCING_LOOPS 0.04

enum {
    NO_FAMILY = WORKLOAD_MAX_DECLARED,
    PLACES = NO_FAMILY + 1,
    MAX_UNROLLED = 3, /* up to this many repeats of an operation are separate steps */
    /* With this many complete transactions, those that may be cut off are ignored. */
    MIN_COMPLETE = 10,
};

/* Sums over the operations of one slot. */
typedef struct {
    double operations;
    double transactions;
    double first;
    double last;
    double plain; /* operations without a page image... */
    double bytes; /* ...and the size of their records */
    double all_bytes;
    double indexed;
    double keeps_key;
    double revisits;
    double sequential; /* operations on the same page as the previous one, or on the next page */
    GArray *visits;
} sums_t;

typedef struct {
    char verbs[PLACES + 1]; /* a hash key: for each family, a character with a bit for each verb */
    GPtrArray *members;     /* the array of operations of each transaction */
    double operations;
} group_t;

static int place_of(const schema_t *schema, const operation_t *operation)
{
    const int family = operation->table != NULL ? schema->family_of[operation->table->number] : -1;
    return family >= 0 ? family : NO_FAMILY;
}

/* An operation on a table that could not be declared counts as a plain WAL record. */
static verb_t verb_of(const schema_t *schema, const operation_t *operation)
{
    return operation->table != NULL && place_of(schema, operation) == NO_FAMILY ? VERB_OTHER
                                                                                : operation->verb;
}

static void free_group(gpointer data)
{
    group_t *group = data;
    g_ptr_array_unref(group->members);
    g_free(group);
}

static void add_member(GPtrArray *groups, GHashTable *by_verbs, const schema_t *schema,
                       GArray *operations)
{
    group_t key = {.operations = 0};

    memset(key.verbs, 1 << VERB_OTHER, PLACES);
    for (guint i = 0; i < operations->len; i++) {
        const operation_t *operation = &g_array_index(operations, operation_t, i);
        char *verbs = &key.verbs[place_of(schema, operation)];

        *verbs = (char)(*verbs | 1 << verb_of(schema, operation));
    }
    group_t *group = g_hash_table_lookup(by_verbs, key.verbs);
    if (group == NULL) {
        group = g_memdup2(&key, sizeof key);
        group->members = g_ptr_array_new();
        g_ptr_array_add(groups, group);
        g_hash_table_insert(by_verbs, group->verbs, group);
    }
    g_ptr_array_add(group->members, operations);
    group->operations += operations->len;
}

static int by_size(gconstpointer left, gconstpointer right)
{
    const group_t *const *a = left;
    const group_t *const *b = right;
    return ((*a)->members->len < (*b)->members->len) - ((*a)->members->len > (*b)->members->len);
}

static GPtrArray *group_transactions(const journal_t *journal, const schema_t *schema)
{
    const logged_transaction_t *all = (const void *)journal->sample->data;
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GHashTable) by_verbs = g_hash_table_new(g_str_hash, g_str_equal);
    guint whole = 0;

    for (guint i = 0; i < journal->sample->len; i++)
        whole += !all[i].may_be_cut;
    for (guint i = 0; i < journal->sample->len; i++)
        if (!all[i].may_be_cut || whole < MIN_COMPLETE)
            add_member(groups, by_verbs, schema, all[i].operations);
    g_ptr_array_sort(groups, by_size);
    return groups;
}

static int count_differences(const group_t *a, const group_t *b)
{
    int count = 0;

    for (int i = 0; i < PLACES; i++)
        count += __builtin_popcount((unsigned)(a->verbs[i] ^ b->verbs[i]));
    return count;
}

/* Merges each rare group into the most similar common one, and returns the groups that remain. */
static GPtrArray *merge_rare(const GPtrArray *groups, double rare)
{
    GPtrArray *kept = g_ptr_array_new();
    double transactions = 0;
    double operations = 0;

    for (guint i = 0; i < groups->len; i++) {
        transactions += ((group_t *)groups->pdata[i])->members->len;
        operations += ((group_t *)groups->pdata[i])->operations;
    }
    for (guint i = 0; i < groups->len; i++) {
        group_t *group = groups->pdata[i];
        group_t *nearest = NULL;

        for (guint k = 0; k < kept->len; k++)
            if (nearest == NULL ||
                count_differences(group, kept->pdata[k]) < count_differences(group, nearest))
                nearest = kept->pdata[k];
        if (nearest == NULL || group->members->len > rare * transactions ||
            group->operations > rare * operations)
            g_ptr_array_add(kept, group);
        else
            g_ptr_array_extend(nearest->members, group->members, NULL, NULL);
    }
    return kept;
}

static void add_operation(sums_t *sums, const operation_t *operation, const operation_t *before,
                          double position)
{
    sums->operations++;
    sums->plain += !operation->has_image;
    sums->bytes += operation->has_image ? 0 : operation->bytes;
    sums->all_bytes += operation->bytes;
    sums->indexed += operation->is_indexed;
    sums->keeps_key += (operation->info & INFO_KEYS_UPDATED) == 0;
    sums->revisits += operation->is_revisit;
    sums->sequential += before != NULL && before->table == operation->table &&
                        operation->block - before->block <= 1;
    if (before == NULL) {
        sums->transactions++;
        sums->first += position;
    }
    if (sums->visits == NULL)
        sums->visits = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_val(sums->visits, operation->row);
}

/* For one verb and family: the sums over all repeats, and over each of the first few. */
typedef struct {
    sums_t all;
    sums_t unrolled[MAX_UNROLLED];
    double looping; /* transactions with more repeats than that */
} verb_sums_t;

static void add_transaction(verb_sums_t all_sums[PLACES][VERB_COUNT], const schema_t *schema,
                            const GArray *operations)
{
    struct {
        const operation_t *last;
        double position;
        int count;
    } seen[PLACES][VERB_COUNT] = {0};

    for (guint i = 0; i < operations->len; i++) {
        const operation_t *operation = &g_array_index(operations, operation_t, i);
        const int place = place_of(schema, operation);
        const verb_t verb = verb_of(schema, operation);
        const double position = (i + 0.5) / operations->len;
        verb_sums_t *verb_sums = &all_sums[place][verb];

        add_operation(&verb_sums->all, operation, seen[place][verb].last, position);
        verb_sums->all.last += position - seen[place][verb].position;
        if (seen[place][verb].count < MAX_UNROLLED)
            add_operation(&verb_sums->unrolled[seen[place][verb].count], operation, NULL, position);
        verb_sums->looping += seen[place][verb].count++ == MAX_UNROLLED;
        seen[place][verb].last = operation;
        seen[place][verb].position = position;
    }
}

static void add_slot(kind_t *kind, slot_t slot, const sums_t *sums, double rare)
{
    if (sums->operations == 0 || sums->operations < rare * kind->transactions)
        return;
    slot.count = sums->operations / kind->transactions;
    slot.first = sums->first / sums->transactions;
    slot.last = slot.is_loop ? sums->last / sums->transactions : slot.first;
    slot.bytes = sums->plain > 0 ? sums->bytes / sums->plain : sums->all_bytes / sums->operations;
    slot.indexed = sums->indexed / sums->operations;
    slot.keeps_key = sums->keeps_key / sums->operations;
    if (sums->revisits > sums->operations / 2)
        slot.pick = PICK_SAME;
    else if (sums->sequential > sums->operations / 2 && slot.verb != VERB_SHARE)
        slot.pick = PICK_NEXT;
    slot.visits = g_array_ref(sums->visits);
    g_array_append_val(kind->slots, slot);
}

static void add_slots(kind_t *kind, slot_t slot, const verb_sums_t *verb_sums, double rare)
{
    double unrolled = 0;

    for (int i = 0; i < MAX_UNROLLED; i++)
        unrolled += verb_sums->unrolled[i].operations;
    slot.is_loop = (rare >= RARE_FORCING_LOOPS && verb_sums->unrolled[1].operations > 0) ||
                   verb_sums->looping > LOOP_SHARE * verb_sums->all.transactions ||
                   unrolled < (1 - LOOP_SHARE) * verb_sums->all.operations;
    if (slot.is_loop)
        add_slot(kind, slot, &verb_sums->all, rare);
    for (int i = 0; i < MAX_UNROLLED; i++) {
        if (!slot.is_loop)
            add_slot(kind, slot, &verb_sums->unrolled[i], rare);
        if (verb_sums->unrolled[i].visits != NULL)
            g_array_unref(verb_sums->unrolled[i].visits);
    }
    if (verb_sums->all.visits != NULL)
        g_array_unref(verb_sums->all.visits);
}

static int by_position(gconstpointer left, gconstpointer right)
{
    const slot_t *a = left;
    const slot_t *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

static void clear_slot(gpointer slot)
{
    g_array_unref(((slot_t *)slot)->visits);
}

static void clear_kind(gpointer kind)
{
    g_array_unref(((kind_t *)kind)->slots);
}

static kind_t kind_of(const group_t *group, const schema_t *schema, double rare)
{
    verb_sums_t(*all_sums)[VERB_COUNT] = g_malloc0_n(PLACES, sizeof *all_sums);
    kind_t kind = {group->members->len, g_array_new(FALSE, FALSE, sizeof(slot_t))};

    g_array_set_clear_func(kind.slots, clear_slot);
    for (guint i = 0; i < group->members->len; i++)
        add_transaction(all_sums, schema, group->members->pdata[i]);
    for (int place = 0; place < PLACES; place++)
        for (verb_t verb = 0; verb < VERB_COUNT; verb++)
            add_slots(&kind,
                      (slot_t){.verb = verb,
                               .family = place != NO_FAMILY ? &schema->families[place] : NULL},
                      &all_sums[place][verb], rare);
    g_array_sort(kind.slots, by_position);
    g_free(all_sums);
    return kind;
}

/* Returns the last earlier step that uses the same family, or NULL. */
static const slot_t *step_before(const kind_t *kind, const slot_t *slot)
{
    for (const slot_t *other = slot; other-- > &g_array_index(kind->slots, slot_t, 0);)
        if (other->family == slot->family)
            return other;
    return NULL;
}

typedef enum {
    PLACING_VISITS,
    PLACING_INSERTS,
    PLACING_REVISITS,
} pass_t;

static void place_slots(const kind_t *kind, schema_t *schema, pass_t pass)
{
    for (guint i = 0; i < kind->slots->len; i++) {
        slot_t *slot = &g_array_index(kind->slots, slot_t, i);

        if (slot->family == NULL)
            continue;
        if (slot->pick == PICK_SAME && step_before(kind, slot) == NULL)
            slot->pick = PICK_RANDOM;
        if (pass == PLACING_VISITS && slot->verb != VERB_INSERT && slot->pick != PICK_SAME)
            slot->table = schema_place_visits(schema, slot->family, slot->visits);
        else if (pass == PLACING_INSERTS && slot->verb == VERB_INSERT)
            slot->table = schema_place_inserts(schema, slot->family);
        else if (pass == PLACING_REVISITS && slot->table == NULL)
            slot->table = step_before(kind, slot)->table;
    }
}

GArray *mix_of(const journal_t *journal, schema_t *schema, double rare)
{
    g_autoptr(GPtrArray) groups = group_transactions(journal, schema);
    g_autoptr(GPtrArray) kept = merge_rare(groups, rare);
    GArray *kinds = g_array_new(FALSE, FALSE, sizeof(kind_t));

    g_array_set_clear_func(kinds, clear_kind);
    for (guint i = 0; i < kept->len; i++)
        g_array_append_vals(kinds, (kind_t[]){kind_of(kept->pdata[i], schema, rare)}, 1);
    for (pass_t pass = PLACING_VISITS; pass <= PLACING_REVISITS; pass++)
        for (guint i = 0; i < kinds->len; i++)
            place_slots(&g_array_index(kinds, kind_t, i), schema, pass);
    return kinds;
}
