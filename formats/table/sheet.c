/*
 * Searches a paste for tables of one kind.
 *
 * For each line that contains one of the kind's hints, we try every layout and collect the block of
 * lines around it (block.h). The column names are then looked for both across a row and down the
 * side, and the direction that matches more of them wins. If neither matches, the kind's `judge`
 * may still accept rows without a header.
 */
#include "formats/table/sheet.h"

#include <math.h>
#include <string.h>

#include "scenario/settings.h"

enum {
    NO_RANK = 1000,
    MAX_NAME_LENGTH = 64,
    FEW_ROWS = 3,
    MAX_TRANSPOSED_NAMES = 256,
};

typedef struct {
    const paste_t *paste;
    const sheet_kind_t *kind;
    bool *is_taken;
    GPtrArray *tables;
} finder_t;

/* "WAL generated (GB)" becomes wal_generated_gb. It is "" for what is too long to be a name. */
static void simplify(const char *name, char simple[MAX_NAME_LENGTH + 1])
{
    size_t length = 0;

    for (; *name != '\0' && length < MAX_NAME_LENGTH; name++) {
        if (g_ascii_isalnum(*name))
            simple[length++] = g_ascii_tolower(*name);
        else if (length > 0 && simple[length - 1] != '_')
            simple[length++] = '_';
    }
    length -= length > 0 && simple[length - 1] == '_';
    simple[*name == '\0' ? length : 0] = '\0';
}

/* The place in the list of the first pattern that matches, or NO_RANK. */
static int rank_of(const char *name, const char *list)
{
    char simple[MAX_NAME_LENGTH + 1];
    span_t rest = span_of(list);
    span_t pattern;

    simplify(name, simple);
    for (int rank = 0; g_ascii_isalpha(*simple) && span_split(&rest, "|", &pattern); rank++) {
        char text[MAX_NAME_LENGTH + 1];

        span_copy(pattern, text, sizeof text);
        if (g_pattern_match_simple(text + (*text == '!'), simple))
            return *text == '!' ? NO_RANK : rank;
    }
    return NO_RANK;
}

bool column_name_is(const char *name, const char *list)
{
    return rank_of(name, list) != NO_RANK;
}

static bool is_column_name(const sheet_kind_t *kind, const char *name)
{
    for (size_t i = 0; i < MAX_MEANINGS && kind->columns[i] != NULL; i++)
        if (column_name_is(name, kind->columns[i]))
            return true;
    return false;
}

/* Returns how many meanings have a column, or 0 if a required one has none. */
static size_t match_columns(const sheet_kind_t *kind, const table_row_t *names, int *columns)
{
    size_t found = 0;

    for (size_t meaning = 0; meaning < MAX_MEANINGS; meaning++)
        columns[meaning] = NO_COLUMN;
    for (size_t meaning = 0; meaning < MAX_MEANINGS && kind->columns[meaning] != NULL; meaning++) {
        int best = NO_RANK;

        for (size_t i = 0; i < names->cell_count; i++) {
            int rank = rank_of(names->cells[i], kind->columns[meaning]);

            for (size_t other = 0; other < meaning; other++)
                rank = columns[other] == (int)i ? NO_RANK : rank;
            columns[meaning] = rank < best ? (int)i : columns[meaning];
            best = MIN(best, rank);
        }
        if (best == NO_RANK && meaning < kind->required)
            return 0;
        found += best != NO_RANK;
    }
    return found;
}

/* A sentence may contain a column's name too, but has no rule or similar rows below it. */
static bool heads_columns(const GArray *block, guint index)
{
    const block_row_t *rows = &g_array_index(block, block_row_t, 0);

    for (guint i = index + 1; i < block->len && i <= index + FEW_ROWS; i++)
        if (rows[i].cut.cell_count == rows[index].cut.cell_count || rows[index + 1].after_rule)
            return strchr(".:?", rows[index].cut.text.end[-1]) == NULL;
    return false;
}

/*
 * Returns how many meanings a row matches as a header. A cell that starts with a digit rules it
 * out.
 */
static size_t count_as_header(const sheet_kind_t *kind, const GArray *block, guint index)
{
    const block_row_t *row = &g_array_index(block, block_row_t, index);
    int columns[MAX_MEANINGS];

    if (row->layout == LAYOUT_PAIRS || row->layout == LAYOUT_JSON ||
        (layout_is_of_blanks(row->layout) && !heads_columns(block, index)))
        return 0;
    for (size_t i = 0; i < row->cut.cell_count; i++)
        if (g_ascii_isdigit(*row->cut.cells[i]))
            return 0;
    return match_columns(kind, &row->cut, columns);
}

static void free_table(void *table)
{
    table_row_free(&((sheet_t *)table)->names);
    g_array_unref(((sheet_t *)table)->rows);
    g_array_unref(((sheet_t *)table)->lines);
    g_free(table);
}

/* Assigns a row's lines to the table that was added last. */
static void take_lines(const finder_t *finder, const block_row_t *row)
{
    const sheet_t *table = finder->tables->pdata[finder->tables->len - 1];

    for (size_t line = row->first_line; line <= row->last_line && !finder->is_taken[line]; line++) {
        finder->is_taken[line] = true;
        g_array_append_val(table->lines, line);
    }
}

void sheet_claim(const sheet_t *table, bool *is_taken)
{
    for (guint i = 0; i < table->lines->len; i++)
        is_taken[g_array_index(table->lines, size_t, i)] = true;
}

/* Takes ownership of `names`. */
static sheet_t *add_table(const finder_t *finder, table_row_t names, const block_row_t *first)
{
    sheet_t *table = g_new(sheet_t, 1);

    *table = (sheet_t){.names = names,
                       .rows = block_new(),
                       .lines = g_array_new(FALSE, FALSE, sizeof(size_t)),
                       .start = first->cut.text.start,
                       .is_framed = first->layout == LAYOUT_BARS || first->layout == LAYOUT_JSON};
    (void)match_columns(finder->kind, &table->names, table->column);
    g_ptr_array_add(finder->tables, table);
    return table;
}

static void move_row(sheet_t *table, block_row_t *row)
{
    g_array_append_val(table->rows, *row);
    row->cut = (table_row_t){.text = row->cut.text};
}

static bool has_figure(const table_row_t *row)
{
    for (size_t i = 0; i < row->cell_count; i++)
        if (g_ascii_isdigit(*row->cells[i]))
            return true;
    return false;
}

/* Each header begins a table. Without bars, a line that is unlike the others ends it. */
static void split_at_headers(const finder_t *finder, GArray *block)
{
    const block_row_t *header = NULL;
    sheet_t *table = NULL;

    for (guint i = 0; i < block->len; i++) {
        block_row_t *row = &g_array_index(block, block_row_t, i);

        if (count_as_header(finder->kind, block, i) > 0) {
            header = row;
            if (layout_is_of_blanks(row->layout))
                block_align(finder->paste, header, row);
            table = add_table(finder, table_row_copy(&row->cut), row);
            table->is_framed |= i + 1 < block->len && row[1].after_rule;
            if (table->is_framed)
                take_lines(finder, row);
            continue;
        }
        if (table == NULL || (!layout_is_of_blanks(row->layout) && table_width(&row->cut) == 0 &&
                              row->layout != LAYOUT_BARS))
            continue;
        if (layout_is_of_blanks(row->layout) && row->cut.cell_count != header->cut.cell_count &&
            !table->is_framed && !has_figure(&row->cut)) {
            table = NULL;
            continue;
        }
        if (layout_is_of_blanks(row->layout))
            block_align(finder->paste, header, row);
        take_lines(finder, header);
        take_lines(finder, row);
        move_row(table, row);
    }
}

/* A frame of bars leaves an empty cell before the names. */
static size_t side_column(const GArray *block)
{
    for (guint i = 0; i < block->len; i++)
        if (*table_cell(&g_array_index(block, block_row_t, i).cut, 0) != '\0')
            return 0;
    return 1;
}

static int index_of(const table_row_t *names, const char *name)
{
    for (size_t i = 0; i < names->cell_count; i++)
        if (strcmp(names->cells[i], name) == 0)
            return (int)i;
    return NO_COLUMN;
}

static table_row_t names_down_the_side(const GArray *block)
{
    const size_t side = side_column(block);
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < block->len && names->len < MAX_TRANSPOSED_NAMES; i++) {
        const char *name = table_cell(&g_array_index(block, block_row_t, i).cut, side);

        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_strdup(name));
    }
    return table_row_of(names);
}

/*
 * Transposes one record, which has a row of the block for each name. Each column of values becomes
 * a row of the table.
 */
static void add_record(sheet_t *table, const block_row_t **record, size_t side)
{
    const block_row_t *key = record[table->column[0]];
    const size_t end = key != NULL ? MAX(table_width(&key->cut), side + 2) : 0;

    for (size_t value = side + 1; value < end; value++) {
        GPtrArray *cells = g_ptr_array_new();
        block_row_t row = *key;

        for (size_t i = 0; i < table->names.cell_count; i++)
            g_ptr_array_add(cells,
                            g_strdup(record[i] != NULL ? table_cell(&record[i]->cut, value) : ""));
        row.cut = table_row_of(cells);
        row.cut.text = key->cut.text;
        g_array_append_val(table->rows, row);
    }
    memset(record, 0, table->names.cell_count * sizeof(const block_row_t *));
}

/*
 * Adds a table whose names run down the side, and takes ownership of `names`. A repeated name
 * begins the next record.
 */
static void add_transposed_table(const finder_t *finder, const GArray *block, table_row_t names)
{
    const size_t side = side_column(block);
    const block_row_t *record[MAX_TRANSPOSED_NAMES] = {NULL};
    sheet_t *table = add_table(finder, names, &g_array_index(block, block_row_t, 0));

    table->is_transposed = true;
    for (guint i = 0; i < block->len; i++) {
        const block_row_t *row = &g_array_index(block, block_row_t, i);
        const char *name = table_cell(&row->cut, side);
        const int index = index_of(&table->names, name);

        if (index == NO_COLUMN || (*name == '\0' && i > 0))
            continue;
        if (record[index] != NULL)
            add_record(table, record, side);
        record[index] = row;
        if (table->is_framed || is_column_name(finder->kind, name))
            take_lines(finder, row);
    }
    add_record(table, record, side);
}

/*
 * Returns the end of the headerless rows that begin at `first`. Within a frame, other rows may lie
 * among them.
 */
static guint bare_run_end(const sheet_kind_t *kind, const GArray *block, guint first, bool *certain)
{
    guint end = first;

    for (*certain = false; end < block->len; end++) {
        const block_row_t *row = &g_array_index(block, block_row_t, end);
        const bare_row_t verdict = kind->judge(row);
        const bool is_framed = row->layout == LAYOUT_BARS || row->layout == LAYOUT_JSON;

        if ((verdict == BARE_NOT_A_ROW && !is_framed) || (row->after_gap && end > first))
            break;
        *certain |= verdict == BARE_CERTAIN;
    }
    return end;
}

static void split_bare(const finder_t *finder, GArray *block)
{
    for (guint first = 0, end = 0; first < block->len; first = MAX(end, first + 1)) {
        bool certain = false;
        sheet_t *table = NULL;

        end = bare_run_end(finder->kind, block, first, &certain);
        for (guint i = first; certain && i < end; i++) {
            block_row_t *row = &g_array_index(block, block_row_t, i);

            if (finder->kind->judge(row) == BARE_NOT_A_ROW)
                continue;
            table = table != NULL ? table : add_table(finder, (table_row_t){0}, row);
            take_lines(finder, row);
            move_row(table, row);
        }
    }
}

/* Decides whether the names run across a row or down the side, by where more of them match. */
static void find_in_block(const finder_t *finder, GArray *block)
{
    table_row_t side = names_down_the_side(block);
    int columns[MAX_MEANINGS];
    const size_t down = match_columns(finder->kind, &side, columns);
    size_t across = 0;
    bool is_on_top = false; /* the best header is where a header would be expected */

    for (guint i = 0; i < block->len && across <= down; i++) {
        const block_row_t *row = &g_array_index(block, block_row_t, i);
        const size_t count = count_as_header(finder->kind, block, i);

        if (count > across)
            is_on_top =
                i == 0 || row->cut.cell_count > 2 || (i + 1 < block->len && row[1].after_rule);
        across = MAX(across, count);
    }
    if (down > across || (down > 0 && down == across && !is_on_top)) {
        add_transposed_table(finder, block, side);
        return;
    }
    table_row_free(&side);
    if (across > 0)
        split_at_headers(finder, block);
    else if (finder->kind->judge != NULL && block->len > 0 &&
             g_array_index(block, block_row_t, 0).layout != LAYOUT_PAIRS)
        split_bare(finder, block);
}

/* Whether a line, split in this layout, makes it worth examining the lines around it. */
static bool is_promising(const finder_t *finder, size_t line, layout_t layout)
{
    const sheet_kind_t *kind = finder->kind;
    g_autoptr(GArray) rows = block_of_line(finder->paste, line, layout);

    for (guint i = 0; i < rows->len; i++) {
        const block_row_t *row = &g_array_index(rows, block_row_t, i);

        for (size_t cell = 0; cell < row->cut.cell_count && row->cut.cell_count > 1; cell++)
            if (column_name_is(row->cut.cells[cell], kind->columns[0]))
                return true;
        if (kind->judge != NULL && layout != LAYOUT_PAIRS && kind->judge(row) == BARE_CERTAIN)
            return true;
    }
    return false;
}

static bool has_hint(span_t text, GStrv hints)
{
    g_autofree char *lower = g_ascii_strdown(text.start, (gssize)span_length(text));

    for (; *hints != NULL; hints++)
        if (strstr(lower, *hints) != NULL)
            return true;
    return false;
}

/* Returns the line after those that are JSON, which is `line` itself if there are none. */
static size_t find_in_json(const finder_t *finder, size_t line, GStrv hints, size_t *parsed_until)
{
    size_t last = line;

    if (line < *parsed_until)
        return line;
    g_autoptr(GArray) block = block_of_json(finder->paste, line, &last);
    *parsed_until = last;
    if (block == NULL)
        return line;
    if (block->len > 0 && has_hint(g_array_index(block, block_row_t, 0).cut.text, hints))
        find_in_block(finder, block);
    return last + 1;
}

GPtrArray *sheets_find(const paste_t *paste, const sheet_kind_t *kind, const bool *is_claimed)
{
    g_autofree bool *is_taken = g_memdup2(is_claimed, (paste->line_count + 1) * sizeof *is_taken);
    const finder_t finder = {paste, kind, is_taken, g_ptr_array_new_with_free_func(free_table)};
    g_auto(GStrv) hints = g_strsplit(kind->hints, "|", 0);
    size_t tried_until[LAYOUT_JSON + 1] = {0}; /* so that no line is tried twice in one layout */

    for (size_t line = 0, next = 0; line < paste->line_count; line = MAX(next, line + 1)) {
        if (is_taken[line])
            continue;
        next = find_in_json(&finder, line, hints, &tried_until[LAYOUT_JSON]);
        if (next > line || !has_hint(span_line(paste->lines[line].start), hints))
            continue;
        for (layout_t layout = 0; layout < LAYOUT_JSON && !is_taken[line]; layout++) {
            if (line < tried_until[layout] || !is_promising(&finder, line, layout))
                continue;
            g_autoptr(GArray) block =
                block_around((block_bounds_t){paste, is_taken, tried_until[layout]}, line, layout);

            if (block->len > 0)
                tried_until[layout] =
                    g_array_index(block, block_row_t, block->len - 1).last_line + 1;
            find_in_block(&finder, block);
        }
    }
    return finder.tables;
}

const char *sheet_text(const sheet_t *table, size_t row, int meaning)
{
    return table_cell(&sheet_row(table, row)->cut, (size_t)table->column[meaning]);
}

static double bytes_in(char prefix)
{
    static const char prefixes[] = " kmgt";
    const char *found = strchr(prefixes, g_ascii_tolower(prefix));

    return found != NULL && prefix != '\0' ? pow(KILOBYTE, (double)(found - prefixes)) : 1;
}

/* Returns what follows the number and any spaces, or NULL if there is no number. */
static const char *take_number(const char *text, double *number)
{
    const char *end = scan(text, "%d", number);

    if (scan(end, ".%d|,%d|e%d|e+|e-", NULL))
        end = scan(text, "%f", number);
    return scan(end, " ", NULL);
}

static bool is_size_unit(const char *unit)
{
    return scan(unit, "kB|MB|GB|TB|KiB|MiB|GiB|TiB", NULL) != NULL;
}

double leading_number(const char *text)
{
    double number = NAN;
    const char *unit = take_number(text, &number);

    if (unit == NULL)
        return NAN;
    if (is_size_unit(unit))
        return round(number * bytes_in(*unit));
    if (*unit != '\0' && strchr("kKMG", *unit) != NULL && !g_ascii_isalpha(unit[1]))
        return round(number * pow(1000, log(bytes_in(*unit)) / log(KILOBYTE)));
    return number;
}

double sheet_number(const sheet_t *table, size_t row, int meaning)
{
    const char *text = sheet_text(table, row, meaning);
    char name[MAX_NAME_LENGTH + 1];
    double number = NAN;
    const char *unit = take_number(text, &number);

    simplify(table_cell(&table->names, (size_t)table->column[meaning]), name);
    const char *last = strrchr(name, '_');
    if (unit != NULL && *unit == '\0' && last != NULL && is_size_unit(last + 1))
        return round(number * bytes_in(last[1]));
    return leading_number(text);
}
