/*
 * Assigns steps to tables, estimates each table's size and layout from the item pointers in the
 * WAL, and writes the declarations of tables, indexes and sequences.
 */
#include "calibrate/learn/tables.h"

#include <math.h>
#include <string.h>

#include "base/spelling.h"

#define USABLE_IN_PAGE 8168.0
#define LINE_POINTER 4.0
#define SMALLEST_ROW 24.0
#define USUAL_ROW 100.0
#define LONG_TAIL 3.0         /* see has_long_tail */
#define INSERT_OVERHEAD 31.0  /* by which an insert's record is larger than its row */
#define MANY_ROWS 1000.0      /* in a table this large, others are unlikely to hit a new row */
#define MIN_PRUNES 5.0        /* prune records needed to estimate prune-every */
#define MIN_LEAF_ENTRIES 50.0 /* the fewest entries that a leaf page in use is assumed to have */

/*
 * Under load, updates that find a page full and pinned spread hot rows over more pages than one
 * client does. These figures are those of the tpcb preset's two small tables.
 */
#define HOT_ROWS_IN_PAGE 4.0
#define MAX_SPREAD_PAGES 32.0

enum {
    NAME_LENGTH = 40
};

static learnt_table_t *add_table(schema_t *schema, const family_t *family, bool is_first)
{
    learnt_table_t *table = &schema->tables[schema->table_count++];

    schema->room -= is_first ? 0 : family_declarations(family);
    *table = (learnt_table_t){.family = family,
                              .visits = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                              .heat = {.rows = INFINITY}};
    return table;
}

learnt_table_t *schema_place_visits(schema_t *schema, const family_t *family, const GArray *visits)
{
    learnt_table_t *table = NULL;
    bool is_alike = false;

    for (int i = 0; i < schema->table_count && !is_alike; i++)
        if (schema->tables[i].family == family) {
            table = &schema->tables[i];
            is_alike = !heat_differs(table->visits, visits);
        }
    if (table == NULL || (!is_alike && schema->room >= family_declarations(family)))
        table = add_table(schema, family, table == NULL);
    g_array_append_vals(table->visits, visits->data, visits->len);
    table->heat = heat_of(table->visits);
    return table;
}

learnt_table_t *schema_place_inserts(schema_t *schema, const family_t *family)
{
    learnt_table_t *largest = NULL;

    for (learnt_table_t *table = schema->tables; table < schema->tables + schema->table_count;
         table++)
        if (table->family == family && (largest == NULL || table->heat.rows > largest->heat.rows))
            largest = table;
    if (largest == NULL ||
        (largest->heat.rows < MANY_ROWS && schema->room >= family_declarations(family)))
        largest = add_table(schema, family, largest == NULL);
    largest->gets_inserts = true;
    return largest;
}

/* Rounds to two significant digits, since the estimates are no more precise than that. */
static double rounded(double value)
{
    const double unit = pow(10, fmax(0, floor(log10(value)) - 1));
    return fmax(1, round(value / unit) * unit);
}

/*
 * Estimates the size of a row from the insert records if there are any. Otherwise a page is assumed
 * to be full at the highest offset seen, unless the table has only one page.
 */
static double row_bytes(const family_t *family)
{
    double bytes = floor(USABLE_IN_PAGE / family->head->last_offset) - LINE_POINTER;

    if (family->insert_bytes > 0)
        bytes = 8 * ceil((family->insert_bytes - INSERT_OVERHEAD) / 8);
    else if (family->head->last_block == 0)
        bytes = fmin(bytes, USUAL_ROW);
    return fmin(fmax(bytes, SMALLEST_ROW), USABLE_IN_PAGE - LINE_POINTER);
}

/* Existing rows are hit at random offsets, so a page holds about twice their mean offset. */
static double rows_in_page(const family_t *family)
{
    const logged_relation_t *head = family->head;
    const double fitting = floor(USABLE_IN_PAGE / (row_bytes(family) + LINE_POINTER));

    return head->old_rows > 0 ? fmin(fitting, 2 * head->old_offsets / head->old_rows) : fitting;
}

/* Estimates the rows in one copy of the table from the highest block number seen. */
static double rows_in_blocks(const family_t *family)
{
    return (family->head->last_block + 1.0) * rows_in_page(family);
}

/*
 * Whether the accesses are skewed, and the blocks hold far more rows than the collisions suggest.
 * Then a Zipf distribution over all rows describes the table better than a set of hot rows.
 */
static bool has_long_tail(const learnt_table_t *table)
{
    return table->heat.skew > 0 &&
           rows_in_blocks(table->family) > LONG_TAIL * table->heat.rows / table->family->copies;
}

/*
 * Estimates the rows in one copy. If there were too few collisions to tell, the table must be at
 * least large enough to explain that.
 */
static double rows_of(const learnt_table_t *table)
{
    const family_t *family = table->family;
    const row_heat_t *heat = &table->heat;
    const double cold_visits = heat->visits * (1 - heat->hot_share);

    if (has_long_tail(table))
        return rounded(rows_in_blocks(family));
    if (isfinite(heat->rows))
        return rounded(heat->rows / family->copies);
    return rounded(fmax(fmax(rows_in_blocks(family), MANY_ROWS),
                        cold_visits * cold_visits / 2 / MIN_COLLISIONS / family->copies));
}

static void write_table(const learnt_table_t *table, FILE *stream)
{
    const family_t *family = table->family;
    const row_heat_t *heat = &table->heat;
    const double rows = rows_of(table);
    const double spread = fmin(floor(1 + rows / HOT_ROWS_IN_PAGE), MAX_SPREAD_PAGES);

    if (heat->visits == 0)
        fputs("# Rows are only added, and no transaction waits for another's.\n", stream);
    else
        fprintf(stream, "# %.0f visits went to %.0f row%s, and %.3g%% of them to the hottest.%s\n",
                heat->visits, heat->seen, heat->seen == 1 ? "" : "s", 100 * heat->top_share,
                isfinite(heat->rows)
                    ? ""
                    : " Few rows were visited twice, so the size is estimated from block numbers.");
    fprintf(stream, "table %s rows=%.0f pages=%.0f row-bytes=%.0f", table->name.text, rows,
            rounded(fmax(spread, ceil(rows / rows_in_page(family)))), row_bytes(family));
    if (family->head->prunes >= MIN_PRUNES && family->head->versions > 0)
        fprintf(stream, " prune-every=%.0f",
                rounded(family->head->versions / family->head->prunes));
    if (family->copies > 1)
        fprintf(stream, " copies=%.0f", family->copies);
    if (has_long_tail(table))
        fprintf(stream, " skew=%.3g", skew_for(rows, heat->collision_rate * family->copies));
    else if (heat->hot_share > 0)
        fprintf(stream, " hot-rows=%.0f hot-share=%.2g", ceil(heat->hot_rows / family->copies),
                heat->hot_share);
    if (!has_long_tail(table) && heat->hot_share > 0 && heat->skew > 0)
        fprintf(stream, " skew=%.2g", heat->skew);
    fputc('\n', stream);
}

static void write_index(const learnt_table_t *table, int number, FILE *stream)
{
    const logged_relation_t *index = table->family->indexes[number];
    const double leaves = index->last_block + 1.0;
    const bool ascends = index->appended > index->entries / 2;

    fprintf(stream, "index %s_index_%d on=%s", table->name.text, number + 1, table->name.text);
    if (rows_of(table) >= MIN_LEAF_ENTRIES * leaves && !ascends)
        fprintf(stream, " pages=%.0f", rounded(leaves));
    if (ascends)
        fprintf(stream, " ends=%.0f", rounded(index->transactions / (index->same_leaf + 1)));
    fprintf(stream, "  # %.0f%% of %.0f entries came right after the previous one\n",
            100 * index->appended / index->entries, index->entries);
}

static bool is_taken(const schema_t *schema, const learnt_table_t *table)
{
    for (const learnt_table_t *other = schema->tables; other < table; other++)
        if (same_name(other->name.text, table->name.text))
            return true;
    return false;
}

static void name_table(const schema_t *schema, learnt_table_t *table)
{
    const logged_relation_t *head = table->family->head;
    word_t stem = word_of(head->name.text, MIN(strlen(head->name.text), NAME_LENGTH));

    g_strcanon(stem.text, NAME_CHARACTERS, '_');
    if (!g_ascii_isalpha(*stem.text) || strstr(stem.text, "_index_") != NULL ||
        g_str_has_suffix(stem.text, "_sequence"))
        g_snprintf(stem.text, sizeof stem.text, "table_%u", head->file);
    table->name = stem;
    for (int part = 2; is_taken(schema, table); part++)
        g_snprintf(table->name.text, sizeof table->name.text, "%s_part_%d", stem.text, part);
}

void schema_name_tables(schema_t *schema)
{
    for (int i = 0; i < schema->table_count; i++)
        name_table(schema, &schema->tables[i]);
}

void schema_write(const schema_t *schema, FILE *stream)
{
    for (const learnt_table_t *table = schema->tables; table < schema->tables + schema->table_count;
         table++) {
        const family_t *family = table->family;

        write_table(table, stream);
        for (int i = 0; i < family->index_count; i++)
            write_index(table, i, stream);
        if (family->index_count == 0 && family->is_searched)
            fprintf(stream, "index %s_index_1 on=%s  # assumed, because statements look up rows\n",
                    table->name.text, table->name.text);
        if (family->sequence != NULL && table->gets_inserts)
            fprintf(stream, "sequence %s_sequence  # its WAL record comes just before an insert\n",
                    table->name.text);
        fputc('\n', stream);
    }
}
