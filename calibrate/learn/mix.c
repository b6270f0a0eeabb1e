/* Transactions are of one kind if they do the same things to the same tables, however often. */
#include "calibrate/learn/mix.h"

#include <math.h>
#include <string.h>

#define OFTEN_LONG 0.1     /* of the transactions: those that make a loop of what others do once */
#define SHORT_OF_ROOM 0.04 /* a `rare` from which on all that is done twice becomes a loop */

enum {
    NO_FAMILY = WORKLOAD_MAX_DECLARED,
    PLACES = NO_FAMILY + 1,
    MOST_APART = 3,    /* times that one thing is done, for each to be a step of its own */
    FEWEST_WHOLE = 10, /* transactions, for those that may be cut off to be left out */
};

/* Sums over the acts of one slot. */
typedef struct {
    double acts;
    double transactions;
    double first;
    double last;
    double plain; /* acts without a page image... */
    double bytes; /* ...and their records */
    double all_bytes;
    double indexed;
    double keeps_key;
    double come_back;
    double follow_on; /* in the page of the act before, or the next */
    GArray *visits;
} sums_t;

typedef struct {
    char verbs[PLACES + 1]; /* for each family, a letter that has a bit for each verb */
    GPtrArray *members;     /* their acts */
    double acts;
} group_t;

static int place_of(const schema_t *schema, const act_t *act)
{
    const int family = act->table != NULL ? schema->family_of[act->table->number] : -1;
    return family >= 0 ? family : NO_FAMILY;
}

/* A table that cannot be declared still has its records. */
static verb_t verb_of(const schema_t *schema, const act_t *act)
{
    return act->table != NULL && place_of(schema, act) == NO_FAMILY ? VERB_OTHER : act->verb;
}

static void free_group(gpointer data)
{
    group_t *group = data;
    g_ptr_array_unref(group->members);
    g_free(group);
}

static void add_member(GPtrArray *groups, GHashTable *by_verbs, const schema_t *schema,
                       GArray *acts)
{
    group_t key = {.acts = 0};

    memset(key.verbs, 1 << VERB_OTHER, PLACES);
    for (guint i = 0; i < acts->len; i++) {
        const act_t *act = &g_array_index(acts, act_t, i);
        char *verbs = &key.verbs[place_of(schema, act)];

        *verbs = (char)(*verbs | 1 << verb_of(schema, act));
    }
    group_t *group = g_hash_table_lookup(by_verbs, key.verbs);
    if (group == NULL) {
        group = g_memdup2(&key, sizeof key);
        group->members = g_ptr_array_new();
        g_ptr_array_add(groups, group);
        g_hash_table_insert(by_verbs, group->verbs, group);
    }
    g_ptr_array_add(group->members, acts);
    group->acts += acts->len;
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
        if (!all[i].may_be_cut || whole < FEWEST_WHOLE)
            add_member(groups, by_verbs, schema, all[i].acts);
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

/* Returns the groups that stay. The others have given them their members. */
static GPtrArray *join_rare(const GPtrArray *groups, double rare)
{
    GPtrArray *kept = g_ptr_array_new();
    double transactions = 0;
    double acts = 0;

    for (guint i = 0; i < groups->len; i++) {
        transactions += ((group_t *)groups->pdata[i])->members->len;
        acts += ((group_t *)groups->pdata[i])->acts;
    }
    for (guint i = 0; i < groups->len; i++) {
        group_t *group = groups->pdata[i];
        group_t *nearest = NULL;

        for (guint k = 0; k < kept->len; k++)
            if (nearest == NULL ||
                count_differences(group, kept->pdata[k]) < count_differences(group, nearest))
                nearest = kept->pdata[k];
        if (nearest == NULL || group->members->len > rare * transactions ||
            group->acts > rare * acts)
            g_ptr_array_add(kept, group);
        else
            g_ptr_array_extend(nearest->members, group->members, NULL, NULL);
    }
    return kept;
}

static void add_act(sums_t *sums, const act_t *act, const act_t *before, double position)
{
    sums->acts++;
    sums->plain += !act->has_image;
    sums->bytes += act->has_image ? 0 : act->bytes;
    sums->all_bytes += act->bytes;
    sums->indexed += act->is_indexed;
    sums->keeps_key += (act->info & INFO_KEYS_UPDATED) == 0;
    sums->come_back += act->comes_back;
    sums->follow_on +=
        before != NULL && before->table == act->table && act->block - before->block <= 1;
    if (before == NULL) {
        sums->transactions++;
        sums->first += position;
    }
    if (sums->visits == NULL)
        sums->visits = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_val(sums->visits, act->row);
}

/* For one verb and family: the sums of all times, and those of the first few apart. */
typedef struct {
    sums_t all;
    sums_t apart[MOST_APART];
    double long_ones; /* transactions that do it more often than that */
} deed_t;

static void add_transaction(deed_t deeds[PLACES][VERB_COUNT], const schema_t *schema,
                            const GArray *acts)
{
    struct {
        const act_t *last;
        double position;
        int count;
    } seen[PLACES][VERB_COUNT] = {0};

    for (guint i = 0; i < acts->len; i++) {
        const act_t *act = &g_array_index(acts, act_t, i);
        const int place = place_of(schema, act);
        const verb_t verb = verb_of(schema, act);
        const double position = (i + 0.5) / acts->len;
        deed_t *deed = &deeds[place][verb];

        add_act(&deed->all, act, seen[place][verb].last, position);
        deed->all.last += position - seen[place][verb].position;
        if (seen[place][verb].count < MOST_APART)
            add_act(&deed->apart[seen[place][verb].count], act, NULL, position);
        deed->long_ones += seen[place][verb].count++ == MOST_APART;
        seen[place][verb].last = act;
        seen[place][verb].position = position;
    }
}

static void add_slot(kind_t *kind, slot_t slot, const sums_t *sums, double rare)
{
    if (sums->acts == 0 || sums->acts < rare * kind->transactions)
        return;
    slot.count = sums->acts / kind->transactions;
    slot.first = sums->first / sums->transactions;
    slot.last = slot.is_loop ? sums->last / sums->transactions : slot.first;
    slot.bytes = sums->plain > 0 ? sums->bytes / sums->plain : sums->all_bytes / sums->acts;
    slot.indexed = sums->indexed / sums->acts;
    slot.keeps_key = sums->keeps_key / sums->acts;
    if (sums->come_back > sums->acts / 2)
        slot.pick = PICK_SAME;
    else if (sums->follow_on > sums->acts / 2 && slot.verb != VERB_SHARE)
        slot.pick = PICK_NEXT;
    slot.visits = g_array_ref(sums->visits);
    g_array_append_val(kind->slots, slot);
}

static void add_slots(kind_t *kind, slot_t slot, const deed_t *deed, double rare)
{
    double apart = 0;

    for (int i = 0; i < MOST_APART; i++)
        apart += deed->apart[i].acts;
    slot.is_loop = (rare >= SHORT_OF_ROOM && deed->apart[1].acts > 0) ||
                   deed->long_ones > OFTEN_LONG * deed->all.transactions ||
                   apart < (1 - OFTEN_LONG) * deed->all.acts;
    if (slot.is_loop)
        add_slot(kind, slot, &deed->all, rare);
    for (int i = 0; i < MOST_APART; i++) {
        if (!slot.is_loop)
            add_slot(kind, slot, &deed->apart[i], rare);
        if (deed->apart[i].visits != NULL)
            g_array_unref(deed->apart[i].visits);
    }
    if (deed->all.visits != NULL)
        g_array_unref(deed->all.visits);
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
    deed_t(*deeds)[VERB_COUNT] = g_malloc0_n(PLACES, sizeof *deeds);
    kind_t kind = {group->members->len, g_array_new(FALSE, FALSE, sizeof(slot_t))};

    g_array_set_clear_func(kind.slots, clear_slot);
    for (guint i = 0; i < group->members->len; i++)
        add_transaction(deeds, schema, group->members->pdata[i]);
    for (int place = 0; place < PLACES; place++)
        for (verb_t verb = 0; verb < VERB_COUNT; verb++)
            add_slots(&kind,
                      (slot_t){.verb = verb,
                               .family = place != NO_FAMILY ? &schema->families[place] : NULL},
                      &deeds[place][verb], rare);
    g_array_sort(kind.slots, by_position);
    g_free(deeds);
    return kind;
}

/* The last step before this one that uses its family, or NULL. */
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
    PLACING_RETURNS,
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
        else if (pass == PLACING_RETURNS && slot->table == NULL)
            slot->table = step_before(kind, slot)->table;
    }
}

GArray *mix_of(const journal_t *journal, schema_t *schema, double rare)
{
    g_autoptr(GPtrArray) groups = group_transactions(journal, schema);
    g_autoptr(GPtrArray) kept = join_rare(groups, rare);
    GArray *kinds = g_array_new(FALSE, FALSE, sizeof(kind_t));

    g_array_set_clear_func(kinds, clear_kind);
    for (guint i = 0; i < kept->len; i++)
        g_array_append_vals(kinds, (kind_t[]){kind_of(kept->pdata[i], schema, rare)}, 1);
    for (pass_t pass = PLACING_VISITS; pass <= PLACING_RETURNS; pass++)
        for (guint i = 0; i < kinds->len; i++)
            place_slots(&g_array_index(kinds, kind_t, i), schema, pass);
    return kinds;
}
