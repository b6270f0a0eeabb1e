/*
 * Groups the tables of a journal into families.
 *
 * If every partition were a table of its own, a hundred partitions would give a hundred kinds of
 * transaction. So tables count as copies of one table if they get the same operations at similar
 * rates, and transactions mostly use one of them and not several.
 *
 * A workload can declare only so many tables. The families on which transactions are most likely to
 * collide are declared first.
 */
#include <math.h>

#include "calibrate/learn/tables.h"

#define MAX_SIZE_RATIO 1.25     /* the largest ratio between the mean record sizes of two copies */
#define MAX_USE_RATIO 4.0       /* the same for their operation counts and collision rates */
#define MAX_SHARED_USERS 0.5    /* the share of one copy's transactions that may use another too */
#define MIN_COLLISION_RATE 1e-3 /* collision probabilities below this count as equal */

enum {
    MIN_COPIES = 3,
    FEW_VISITS = 8, /* fewer operations tell nothing about how often a table is used */
};

typedef struct {
    const logged_relation_t *relation;
    unsigned verbs;
    double operations;
    double bytes; /* of records without a page image, since an image replaces the row's data... */
    double plain; /* ...and their number */
    double insert_bytes;
    double inserts;
    GArray *users; /* the transactions that use it, by their index in the sample */
    GArray *visits;
    double collision_rate;
    guint head; /* the index of the table that represents its family */
    guint copies;
    double family_users;
} usage_t;

static void count_operation(usage_t *usage, const operation_t *operation, guint transaction)
{
    const bool is_insert = operation->verb == VERB_INSERT;

    usage->verbs |= 1U << operation->verb;
    usage->operations++;
    if (!operation->has_image) {
        usage->plain++;
        usage->bytes += operation->bytes;
        usage->inserts += is_insert;
        usage->insert_bytes += is_insert ? operation->bytes : 0;
    }
    if (usage->users->len == 0 ||
        g_array_index(usage->users, guint, usage->users->len - 1) != transaction)
        g_array_append_val(usage->users, transaction);
    if (!is_insert && !operation->is_revisit)
        g_array_append_val(usage->visits, operation->row);
}

static usage_t *count_usage(const journal_t *journal)
{
    usage_t *all = g_new0(usage_t, journal->relations->len + 1);

    for (guint i = 0; i < journal->relations->len; i++)
        all[i] = (usage_t){.relation = g_ptr_array_index(journal->relations, i),
                           .users = g_array_new(FALSE, FALSE, sizeof(guint)),
                           .visits = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           .head = i};
    for (guint t = 0; t < journal->sample->len; t++) {
        const GArray *operations =
            g_array_index(journal->sample, logged_transaction_t, t).operations;

        for (guint i = 0; i < operations->len; i++)
            if (g_array_index(operations, operation_t, i).table != NULL)
                count_operation(&all[g_array_index(operations, operation_t, i).table->number],
                                &g_array_index(operations, operation_t, i), t);
    }
    for (guint i = 0; i < journal->relations->len; i++)
        all[i].collision_rate = fmax(MIN_COLLISION_RATE, heat_of(all[i].visits).collision_rate);
    return all;
}

static bool are_within(double a, double b, double factor)
{
    return a <= factor * b && b <= factor * a;
}

static double count_common(const GArray *one, const GArray *other)
{
    double common = 0;

    for (guint i = 0, j = 0; i < one->len && j < other->len;) {
        const guint a = g_array_index(one, guint, i);
        const guint b = g_array_index(other, guint, j);

        common += a == b;
        i += a <= b;
        j += b <= a;
    }
    return common;
}

static bool is_copy_of(const usage_t *a, const usage_t *b)
{
    return a->verbs == b->verbs &&
           are_within(a->operations + FEW_VISITS, b->operations + FEW_VISITS, MAX_USE_RATIO) &&
           (a->plain == 0 || b->plain == 0 ||
            are_within(a->bytes / a->plain, b->bytes / b->plain, MAX_SIZE_RATIO)) &&
           (fmin(a->operations, b->operations) < FEW_VISITS ||
            are_within(a->collision_rate, b->collision_rate, MAX_USE_RATIO)) &&
           count_common(a->users, b->users) <= MAX_SHARED_USERS * MAX(a->users->len, b->users->len);
}

static void find_heads(usage_t *all, guint count)
{
    g_autoptr(GArray) heads = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < count; i++) {
        for (guint h = 0; all[i].operations > 0 && all[i].head == i && h < heads->len; h++)
            if (is_copy_of(&all[i], &all[g_array_index(heads, guint, h)]))
                all[i].head = g_array_index(heads, guint, h);
        if (all[i].operations > 0 && all[i].head == i)
            g_array_append_val(heads, i);
        all[all[i].head].copies++;
    }
    for (guint i = 0; i < count; i++) {
        if (all[all[i].head].copies < MIN_COPIES) {
            all[i].head = i;
            all[i].copies = 1;
        }
        all[all[i].head].family_users += all[i].users->len;
    }
}

static int by_file(const void *left, const void *right)
{
    const logged_relation_t *const *a = left;
    const logged_relation_t *const *b = right;
    return ((*a)->file > (*b)->file) - ((*a)->file < (*b)->file);
}

/* The oldest index is usually the primary key. */
static family_t family_of(const usage_t *all, guint count, guint head)
{
    const usage_t *usage = &all[head];
    family_t family = {.head = usage->relation,
                       .copies = usage->copies,
                       .is_searched = usage->verbs != 1U << VERB_INSERT,
                       .is_shared = (usage->verbs & 1U << VERB_SHARE) != 0,
                       .insert_bytes =
                           usage->inserts > 0 ? usage->insert_bytes / usage->inserts : 0};

    for (guint i = 0; i < count; i++) {
        const logged_relation_t *part = all[i].relation;

        if (part->owner != NULL && part->is_sequence && all[part->owner->number].head == head)
            family.sequence = part;
        else if (part->owner == family.head && family.index_count < MAX_TABLE_INDEXES)
            family.indexes[family.index_count++] = part;
    }
    qsort(family.indexes, (size_t)family.index_count, sizeof(logged_relation_t *), by_file);
    return family;
}

int family_declarations(const family_t *family)
{
    return 1 + MAX(family->index_count, family->is_searched);
}

/* A family's priority for being declared: its transactions times their chance to collide. */
static double priority_of(const usage_t *usage)
{
    return usage->family_users * usage->collision_rate;
}

/* Declares the remaining family with the highest priority. Returns false when done. */
static bool add_family(schema_t *schema, usage_t *all, guint count)
{
    guint best = 0;

    for (guint i = 0; i < count; i++)
        best = priority_of(&all[i]) > priority_of(&all[best]) ? i : best;
    if (all[best].family_users == 0)
        return false;

    const family_t family = family_of(all, count, best);
    const int needed = family_declarations(&family) + (family.sequence != NULL);
    all[best].family_users = 0;
    if (needed > schema->room)
        return ++schema->left_out < WORKLOAD_MAX_DECLARED;
    for (guint i = 0; i < count; i++)
        schema->family_of[i] = all[i].head == best ? schema->family_count : schema->family_of[i];
    schema->families[schema->family_count++] = family;
    schema->room -= needed;
    return true;
}

void schema_open(schema_t *schema, const journal_t *journal)
{
    const guint count = journal->relations->len;
    usage_t *all = count_usage(journal);

    *schema = (schema_t){.family_of = g_new(int, count + 1), .room = WORKLOAD_MAX_DECLARED};
    for (guint i = 0; i < count; i++)
        schema->family_of[i] = -1;
    find_heads(all, count);
    while (add_family(schema, all, count))
        continue;
    for (guint i = 0; i < count; i++) {
        g_array_unref(all[i].users);
        g_array_unref(all[i].visits);
    }
    g_free(all);
}

void schema_close(schema_t *schema)
{
    for (int i = 0; i < schema->table_count; i++)
        g_array_unref(schema->tables[i].visits);
    g_free(schema->family_of);
}
