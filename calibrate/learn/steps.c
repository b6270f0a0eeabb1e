/*
 * Writes the steps of a learnt workload.
 *
 * The WAL does not show where statements begin and end. If the pgbench script is known, each change
 * is matched to a statement by its first keyword and the table's name. Otherwise each change is
 * assumed to be a statement of its own, and a transaction with several is assumed to have BEGIN,
 * one read and COMMIT as well. CPU time is divided as in the tpcb preset.
 */
#include "calibrate/learn/steps.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "formats/import/findings.h"

#define BEFORE_ROW 0.8 /* shares of statement_cycles, before and after the row is changed */
#define AFTER_ROW 0.4
#define CONTROL 0.35  /* BEGIN, COMMIT or a savepoint */
#define KEY_CHECK 0.5 /* the query of a foreign key's trigger */

#define NEARLY_ALWAYS 0.97
#define MAX_COUNT_RATIO 1.25 /* the largest ratio between the counts of two steps in one loop */
#define ROUNDING 0.1         /* the relative error allowed in rounding a number of iterations */

enum {
    INDENT = 4
};

typedef struct {
    steps_t steps;
    int depth;
    double times;  /* how often the current block runs in a transaction */
    GStrv script;  /* the statements that are yet to come, or NULL if they are not known */
    bool is_sent;  /* the round trip of the next statement is already written */
    bool has_work; /* a statement other than transaction control has been written */
} writer_t;

static G_GNUC_PRINTF(2, 3) void put(writer_t *writer, const char *format, ...)
{
    va_list arguments;

    g_string_append_printf(writer->steps.text, "%*s", INDENT * writer->depth, "");
    va_start(arguments, format);
    g_string_append_vprintf(writer->steps.text, format, arguments);
    va_end(arguments);
    g_string_append_c(writer->steps.text, '\n');
    writer->steps.count++;
}

static void put_work(writer_t *writer, const char *step, double share)
{
    put(writer, "%s %g * statement_cycles", step, share);
    writer->steps.statements += writer->times * share;
}

/* The writer's state outside a block, which is restored at the block's end. */
typedef struct {
    int depth;
    double times;
} outer_state_t;

/* Opens blocks in which steps run `count` times on average. */
static outer_state_t open_blocks(writer_t *writer, double count)
{
    const outer_state_t outside = {writer->depth, writer->times};
    const double iterations =
        fabs(round(count) - count) <= ROUNDING * count ? round(count) : ceil(count);

    if (iterations > 1) {
        put(writer, "repeat %.0f", fmin(iterations, 1e9));
        writer->depth++;
    }
    if (count / iterations < (iterations > 1 ? 1 - ROUNDING : NEARLY_ALWAYS)) {
        put(writer, "sometimes %.2g", count / iterations);
        writer->depth++;
    }
    writer->times *= count;
    return outside;
}

static void close_blocks(writer_t *writer, outer_state_t outside)
{
    while (writer->depth > outside.depth) {
        writer->depth--;
        put(writer, "end");
        writer->steps.count--;
    }
    writer->times = outside.times;
}

static void put_round_trip(writer_t *writer, const char *comment)
{
    if (!writer->is_sent) {
        g_string_append(writer->steps.text, writer->depth == 0 ? "\n" : "");
        put(writer, "round-trip%s%s", *comment != '\0' ? "  # " : "", comment);
        writer->steps.round_trips += writer->times;
    } else if (*comment != '\0') {
        put(writer, "# %s", comment);
    }
    writer->is_sent = false;
}

static bool begins_with(const char *statement, const char *words)
{
    return words_find(words, word_of(statement, strspn(statement, LETTERS)).text) >= 0;
}

static bool is_control(const char *statement)
{
    return begins_with(statement, "begin start commit end savepoint release rollback set");
}

static void put_statement(writer_t *writer, const char *text)
{
    put_round_trip(writer, text);
    put_work(writer, is_control(text) ? "compute" : "statement",
             is_control(text) ? CONTROL : BEFORE_ROW);
    writer->has_work |= !is_control(text);
}

static bool has_word(const char *statement, const char *word)
{
    g_autofree char *escaped = g_regex_escape_string(word, -1);
    g_autofree char *pattern = g_strdup_printf("\\b%s\\b", escaped);

    return *word != '\0' &&
           g_regex_match_simple(pattern, statement, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool is_cause_of(const char *statement, const slot_t *slot)
{
    static const char *const verbs[VERB_COUNT] = {[VERB_INSERT] = "insert merge with",
                                                  [VERB_UPDATE] = "update insert merge with",
                                                  [VERB_DELETE] = "delete merge with",
                                                  [VERB_LOCK] = "select with",
                                                  [VERB_SAVEPOINT] = "savepoint"};

    return begins_with(statement, verbs[slot->verb]) &&
           (slot->family == NULL || has_word(statement, slot->family->head->name.text));
}

/*
 * Returns how many statements of the script to write, up to the one that causes this slot. If no
 * statement names the change, it must come from a trigger or a function, so we pick the likeliest
 * caller.
 */
static int statements_until(const writer_t *writer, const slot_t *slot)
{
    int first_work = 0;

    for (int i = 0; writer->script[i] != NULL; i++)
        if (is_cause_of(writer->script[i], slot))
            return i + 1;
    for (int i = 0; !writer->has_work && writer->script[i] != NULL; i++) {
        const char *statement = writer->script[i];

        if (is_control(statement))
            continue;
        if (!begins_with(statement, "select") || !has_word(statement, "from"))
            return i + 1;
        first_work = first_work == 0 ? i + 1 : first_work;
    }
    return first_work;
}

static void put_script(writer_t *writer, int count)
{
    for (; count > 0; count--)
        put_statement(writer, *writer->script++);
}

/* Like an update, FOR NO KEY UPDATE does not block the checks of a foreign key. */
static bool acts_as_update(const slot_t *slot)
{
    return slot->verb == VERB_UPDATE ||
           (slot->verb == VERB_LOCK && slot->keeps_key > 0.5 && slot->family->is_shared);
}

static void put_row_step(writer_t *writer, const slot_t *slot)
{
    static const char *const picks[] = {"", "same-row=", "next-row="};
    static const char *const steps[] = {
        [VERB_DELETE] = "delete", [VERB_LOCK] = "select-for-update", [VERB_SHARE] = "share-row"};
    const char *table = slot->table->name.text;

    if (slot->verb == VERB_INSERT && slot->family->sequence != NULL)
        put(writer, "next-value %s_sequence", table);
    if (slot->verb == VERB_INSERT && slot->bytes < RECORD_HEADER_BYTES)
        put(writer, "index-row %s  # a row of COPY", table);
    else if (slot->verb == VERB_INSERT)
        put(writer, "insert-row %s bytes=%.0f", table, slot->bytes);
    else if (acts_as_update(slot) && slot->indexed >= 0.01)
        put(writer, "update %s%s bytes=%.0f indexed=%.2g", picks[slot->pick], table, slot->bytes,
            slot->indexed);
    else if (acts_as_update(slot))
        put(writer, "update %s%s bytes=%.0f", picks[slot->pick], table, slot->bytes);
    else
        put(writer, "%s %s%s", steps[slot->verb], picks[slot->pick], table);
}

/* Whether each execution needs its own statement. The rows of a range or of one INSERT do not. */
static bool is_statement(const slot_t *slot)
{
    return slot->verb <= VERB_LOCK &&
           (!slot->is_loop || (slot->verb != VERB_INSERT && slot->pick != PICK_NEXT));
}

static void put_slot(writer_t *writer, const slot_t *slot, bool is_named)
{
    const bool is_own = is_statement(slot) && !is_named;

    if (slot->verb == VERB_SAVEPOINT) {
        if (writer->script == NULL && !slot->is_loop)
            put_statement(writer, "SAVEPOINT");
        put(writer, "savepoint");
        return;
    }
    if (is_own && writer->script == NULL) {
        put_statement(writer, "");
    } else if (is_own || slot->verb == VERB_SHARE) {
        put(writer, "snapshot");
        put_work(writer, "compute", KEY_CHECK);
    } else if (!is_statement(slot)) {
        const int entries = slot->verb == VERB_INSERT ? slot->family->index_count : 0;

        put(writer, "compute %d * row_cycles", 1 + entries);
        writer->steps.rows += writer->times * (1 + entries);
    }
    if (slot->verb == VERB_OTHER)
        put(writer, "insert bytes=%.0f", fmax(slot->bytes, RECORD_HEADER_BYTES));
    else
        put_row_step(writer, slot);
    if (is_statement(slot) && (is_named || writer->script == NULL))
        put_work(writer, "compute", AFTER_ROW);
}

/* Returns the end of the slots that share a loop with `first`. Any other slot is a group of one. */
static const slot_t *end_of_group(const slot_t *first, const slot_t *end)
{
    const slot_t *slot = first + 1;

    while (first->is_loop && slot < end && slot->is_loop && slot->first < first->last &&
           fmax(slot->count / first->count, first->count / slot->count) <= MAX_COUNT_RATIO)
        slot++;
    return slot;
}

static bool has_statement(const slot_t *first, const slot_t *end)
{
    for (const slot_t *slot = first; slot < end; slot++)
        if (is_statement(slot))
            return true;
    return false;
}

/*
 * A loop over rows with no statements inside is the work of a single statement. Other records
 * belong to the previous statement.
 */
static bool begins_statement(const slot_t *first, const slot_t *end)
{
    return first->is_loop && first->verb <= VERB_LOCK && !has_statement(first, end);
}

static void put_group(writer_t *writer, const slot_t *first, const slot_t *end)
{
    const int statements = writer->script != NULL ? statements_until(writer, first) : 0;

    put_script(writer, statements);
    if (writer->script == NULL &&
        (begins_statement(first, end) || (writer->is_sent && !has_statement(first, end))))
        put_statement(writer, "");
    for (const slot_t *slot = first; slot < end; slot++)
        if (slot->pick == PICK_NEXT && slot->verb != VERB_INSERT && slot->table != NULL)
            put(writer, "select %s  # the start of a range", slot->table->name.text);

    const outer_state_t outside = open_blocks(writer, first->count);
    for (const slot_t *slot = first; slot < end; slot++)
        put_slot(writer, slot, statements > 0 && !slot->is_loop);
    close_blocks(writer, outside);
}

static void put_kind(writer_t *writer, const kind_t *kind)
{
    const slot_t *first = (const void *)kind->slots->data;
    const slot_t *end = kind->slots->len > 0 ? first + kind->slots->len : first;
    double statements = 0;
    bool takes_xid = false;

    for (const slot_t *slot = first; slot < end; slot = end_of_group(slot, end))
        statements += has_statement(slot, end_of_group(slot, end))
                          ? slot->count
                          : begins_statement(slot, end_of_group(slot, end));
    for (const slot_t *slot = first; slot < end; slot++)
        takes_xid |= slot->verb != VERB_OTHER && slot->count >= 1;

    const bool is_block = writer->script == NULL && statements >= 1.5;
    if (is_block) {
        put_statement(writer, "BEGIN");
        put_statement(writer, "a read, which is assumed");
    }
    if (!takes_xid)
        put(writer, "assign-xid");
    for (const slot_t *slot = first; slot < end; slot = end_of_group(slot, end))
        put_group(writer, slot, end_of_group(slot, end));
    if (is_block)
        put_statement(writer, "COMMIT");
    else if (writer->script == NULL && writer->is_sent)
        put_statement(writer, "");
}

static void put_kinds(writer_t *writer, const GArray *kinds)
{
    const kind_t *all = (const void *)kinds->data;
    const outer_state_t outside = {writer->depth, writer->times};
    const bool is_sent = writer->is_sent;
    double total = 0;

    if (kinds->len == 1) {
        put_kind(writer, all);
        return;
    }
    for (guint i = 0; i < kinds->len; i++)
        total += all[i].transactions;
    put(writer, "choose");
    writer->depth++;
    for (guint i = 0; i < kinds->len; i++) {
        const outer_state_t choice = {writer->depth, writer->times};

        put(writer, "case %.3g  # %.0f transactions", 100 * all[i].transactions / total,
            all[i].transactions);
        writer->depth++;
        writer->times *= all[i].transactions / total;
        writer->is_sent = is_sent;
        put_kind(writer, &all[i]);
        close_blocks(writer, choice);
    }
    close_blocks(writer, outside);
}

static void put_loose_records(writer_t *writer, const journal_t *journal, double transactions)
{
    const slot_t slot = {.verb = VERB_OTHER,
                         .is_loop = true,
                         .count = journal->loose_records / transactions,
                         .bytes = journal->loose_bytes / journal->loose_records};

    if (slot.count >= 1 - NEARLY_ALWAYS)
        put_group(writer, &slot, &slot + 1);
}

steps_t steps_of(const journal_t *journal, const GArray *kinds, const workload_hints_t *hints)
{
    const double transactions = hints->transactions > 0 ? hints->transactions : journal->commits;
    const double commits = journal->commits / transactions;
    const bool is_one = kinds->len == 1 && fabs(commits - 1) <= ROUNDING;
    writer_t writer = {.steps = {.text = g_string_new("")},
                       .times = 1,
                       .script = is_one || kinds->len == 0 ? hints->statements : NULL};

    put_round_trip(&writer, "");
    put(&writer, "start-up 9e6  # a new connection's work, as in the tpcb preset");
    writer.is_sent = true;
    if (kinds->len > 0 && commits < 1 - ROUNDING)
        put_statement(&writer, "work that takes no transaction ID");
    if (kinds->len > 0) {
        const outer_state_t outside = open_blocks(&writer, is_one ? 1 : commits);

        writer.is_sent &= commits <= 1 + ROUNDING;
        put_kinds(&writer, kinds);
        if (writer.depth > 0)
            put(&writer, "commit");
        close_blocks(&writer, outside);
    }
    put_loose_records(&writer, journal, transactions);
    if (writer.script != NULL)
        put_script(&writer, (int)g_strv_length(writer.script));
    put(&writer, "commit");
    put_work(&writer, "compute", CONTROL);
    return writer.steps;
}
