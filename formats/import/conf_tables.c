/*
 * Finds settings in tables. SHOW ALL and pg_settings give a row for each setting, and SHOW gives a
 * column.
 */
#include <string.h>

#include "formats/import/conf.h"
#include "scenario/postgres_names.h"

#define OTHER_COLUMNS                                                                              \
    "*default*|boot_val|min_val|max_val|unit*|source*|context|category|*type|*desc*|comment*|"     \
    "note*|why|reason|enumvals|pending_restart"

/* initdb sets these and nobody would select them, so they indicate a complete configuration. */
#define ALWAYS_CHANGED "lc_messages default_text_search_config dynamic_shared_memory_type"

enum {
    NAME,
    VALUE,
    UNIT
};

/*
 * A bare number is in the parameter's default unit, as in pg_settings. Another query may have
 * chosen a different unit, so a unit column is used if there is one.
 */
static void add_row(mentions_t *mentions, const char *name, const char *value, const char *unit,
                    const char *at)
{
    const bool has_unit = g_ascii_isdigit(*value) && value[strspn(value, DIGITS)] == '\0' &&
                          words_find("B kB MB GB us ms s min", unit) >= 0;
    g_autofree char *whole = g_strconcat(value, has_unit ? unit : "", NULL);
    const bool is_null =
        *value == '\0' || span_is(span_of(value), "null|(null)|<null>|[null]", NULL);

    mentions->has_table = true;
    mentions->is_servers |= words_find(ALWAYS_CHANGED, name) >= 0;
    if (mention_is_wanted(name, value) &&
        (!is_null || same_name(name, "synchronous_standby_names")))
        mentions_add(mentions, name, span_of(is_null ? "" : whole), at,
                     strchr(value, ' ') == NULL || !setting_find(name, &(setting_id_t){0}));
}

static size_t first_cell(const table_row_t *row)
{
    return *table_cell(row, 0) == '\0';
}

static size_t count_filled(const table_row_t *row)
{
    size_t count = 0;

    for (size_t i = 0; i < row->cell_count; i++)
        count += *row->cells[i] != '\0';
    return count;
}

static bool is_identifier(const char *cell)
{
    return strchr(cell, '_') != NULL && cell[strspn(cell, NAME_CHARACTERS)] == '\0';
}

/* Several names side by side are a header, and not a name with its value. */
static bool is_header(const table_row_t *row, size_t first)
{
    const char *second = table_cell(row, first + 1);

    return is_identifier(second) &&
           (is_postgres_name(second) || is_identifier(table_cell(row, first + 2)));
}

/*
 * Judges whether a row without a header is a setting's name followed by its value. Rows that are
 * separated by blanks are refused, because an empty value would be invisible. So are rows that a
 * mail program has joined into one line.
 */
static bare_row_t judge_row(const block_row_t *row)
{
    const table_row_t *cut = &row->cut;
    const size_t first = first_cell(cut);
    const char *name = table_cell(cut, first);
    const char *last_word = strrchr(table_cell(cut, first + 2), ' ');

    if (layout_is_of_blanks(row->layout) || cut->cell_count < first + 2 ||
        name[strspn(name, NAME_CHARACTERS ".")] != '\0' || !is_postgres_name(name) ||
        is_postgres_name(last_word != NULL && strchr(last_word, '_') ? last_word + 1 : "") ||
        *table_cell(cut, first + 1) == '=' || is_header(cut, first))
        return BARE_NOT_A_ROW;
    /* Tabs may just be aligning the values and comments of a postgresql.conf. */
    if (row->layout == LAYOUT_TABS &&
        (span_has_byte(cut->text, '#') ||
         (*table_cell(cut, first + 1) == '\0' && count_filled(cut) == 2 &&
          strchr(table_cell(cut, table_width(cut) - 1), ' ') == NULL)))
        return BARE_NOT_A_ROW;
    return strchr(name, '_') != NULL || same_name(name, "fsync") ? BARE_CERTAIN : BARE_POSSIBLE;
}

/* When no heading names the column of values, picks the only one not known to be something else. */
static bool choose_value_column(sheet_t *table)
{
    int count = 0;

    for (int i = 0; i < (int)table->names.cell_count; i++) {
        if (i == table->column[NAME] || *table->names.cells[i] == '\0' ||
            column_name_is(table->names.cells[i], OTHER_COLUMNS))
            continue;
        table->column[VALUE] = i;
        count++;
    }
    return count == 1;
}

static void read_rows(reader_t *reader, sheet_t *table, mentions_t *mentions)
{
    bool is_of_settings = table->names.cell_count == 0;

    for (guint i = 0; i < table->rows->len; i++)
        is_of_settings |= is_postgres_name(sheet_text(table, i, NAME)) ||
                          mention_is_wanted(sheet_text(table, i, NAME), "");
    if (!is_of_settings ||
        (table->column[VALUE] == NO_COLUMN && !table->is_framed && table->names.cell_count > 0 &&
         layout_is_of_blanks(sheet_row(table, 0)->layout)))
        return;
    sheet_claim(table, reader->is_taken);
    if (table->names.cell_count > 0 && table->column[VALUE] == NO_COLUMN &&
        !choose_value_column(table)) {
        reader_unreadable(reader, table->start,
                          "it is not clear which column of this table has the current values of "
                          "the settings; call that column \"setting\" or \"value\"");
        return;
    }
    for (guint i = 0; i < table->rows->len; i++) {
        const block_row_t *row = sheet_row(table, i);
        const size_t first = first_cell(&row->cut);

        if (table->names.cell_count > 0)
            add_row(mentions, sheet_text(table, i, NAME), sheet_text(table, i, VALUE),
                    sheet_text(table, i, UNIT), row->cut.text.start);
        else if (table_margin(reader->paste.lines[row->first_line].start) == 0)
            add_row(mentions, table_cell(&row->cut, first), table_cell(&row->cut, first + 1), "",
                    row->cut.text.start);
    }
}

/* Reads the output of SHOW: names above a rule, and their values below it. */
static void read_shown(const reader_t *reader, mentions_t *mentions)
{
    const paste_t *paste = &reader->paste;

    for (size_t i = 0; i + 2 < paste->line_count; i++) {
        if (reader->is_taken[i] || !table_is_rule(span_line(paste->lines[i + 1].start)))
            continue;
        g_auto(table_row_t) names =
            table_cut(span_line(paste->lines[i].start), "|", QUOTES_DROPPED);
        g_auto(table_row_t) values =
            table_cut(span_line(paste->lines[i + 2].start), "|", QUOTES_DROPPED);
        bool is_shown = table_width(&names) > 0 && values.cell_count <= names.cell_count;

        for (size_t cell = 0; cell < names.cell_count; cell++)
            is_shown &= *names.cells[cell] == '\0' ||
                        (is_postgres_name(names.cells[cell]) && !strpbrk(names.cells[cell], " ."));
        for (size_t cell = 0; is_shown && cell < names.cell_count; cell++)
            add_row(mentions, names.cells[cell], table_cell(&values, cell), "",
                    paste->lines[i].start);
        for (size_t line = i; is_shown && line <= i + 2; line++)
            reader->is_taken[line] = true;
    }
}

void mentions_in_tables(reader_t *reader, mentions_t *mentions)
{
    static const sheet_kind_t kind = {
        .hints = "_|fsync|name|parameter|setting",
        .columns =
            {[NAME] = "name|parameter|parameter_name|parametername|setting_name|guc|key|setting",
             [VALUE] =
                 "current_setting|setting|value|current_value|parametervalue|current|reset_val",
             [UNIT] = "unit|units"},
        .required = 1,
        .judge = judge_row,
    };

    read_shown(reader, mentions);

    g_autoptr(GPtrArray) tables = sheets_find(&reader->paste, &kind, reader->is_taken);
    for (guint i = 0; i < tables->len; i++)
        read_rows(reader, tables->pdata[i], mentions);
}
