/*
 * Laying out a view as plain text or Markdown. Numbers stand to the right. Where plain text would
 * be too wide for a mail, the columns that hold phrases are wrapped, the widest first.
 */

#include <stdlib.h>
#include <string.h>

#include "render/view.h"

enum {
    GAP = 2,
    NARROWEST_PHRASE = 16,
    NARROWEST_MARKDOWN = 3,
};

/* A column as it is shown, and its cell in the row that is being written. */
typedef struct {
    const char *column;
    const char *heading;
    size_t width;
    size_t least_width;
    bool to_the_right;
    spelling_t spelling;
    const char *rest; /* what is still to be written */
} shown_column_t;

const char *view_heading(const walsim_table_t *view, size_t index)
{
    const char *name = walsim_column(view, index);

    for (size_t row = 0; row < walsim_rows(view); row++)
        if (*spell_at(view, row, name).text != '\0')
            return *name == '#' ? "" : name;
    return NULL;
}

static void load_cell(shown_column_t *field, const walsim_table_t *table, size_t row)
{
    const cell_t cell = cell_at(table, row, field->column);

    field->spelling = cell_for_people(cell);
    field->rest = cell.kind == WALSIM_CELL_TEXT ? cell.text : field->spelling.text;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t widest_word(const char *text)
{
    size_t widest = 0;
    while (*text != '\0') {
        const size_t length = strcspn(text, " ");
        widest = larger(widest, text_width(text, length));
        text += length + strspn(text + length, " ");
    }
    return widest;
}

static void make_room(shown_column_t *field, const char *text, format_t format)
{
    const size_t width = format == FORMAT_MARKDOWN
                             ? larger(markdown_width(text), NARROWEST_MARKDOWN)
                             : text_width(text, strlen(text));
    field->width = larger(field->width, width);
    field->least_width = larger(field->least_width, widest_word(text));
}

/* So does a figure that is spelled, such as 16MB, but not a word such as "on". */
static bool stands_to_the_right(cell_t cell)
{
    return cell_is_number(cell) ||
           (cell.kind == WALSIM_CELL_SPELLED && strspn(cell.spelled, "+-0123456789") > 0);
}

static void measure(shown_column_t *field, const walsim_table_t *table, format_t format)
{
    make_room(field, field->heading, format);
    for (size_t row = 0; row < table->row_count; row++) {
        load_cell(field, table, row);
        make_room(field, field->rest, format);
        field->to_the_right |= stands_to_the_right(cell_at(table, row, field->column));
    }
    if (field->to_the_right) /* figures are never wrapped */
        field->least_width = field->width;
}

size_t view_width(const walsim_table_t *view)
{
    size_t width = 0;
    for (size_t i = 0; i < view->column_count; i++) {
        shown_column_t field = {.column = walsim_column(view, i), .heading = view_heading(view, i)};

        if (field.heading != NULL)
            measure(&field, view, FORMAT_TABLE);
        width += field.width + (width > 0 && field.width > 0 ? GAP : 0);
    }
    return width;
}

/* No phrase gets narrower than `narrowest`. Returns the width that is left. */
static size_t narrow(shown_column_t *fields, size_t count, size_t narrowest)
{
    size_t total = GAP * (count - 1);

    for (size_t i = 0; i < count; i++)
        total += fields[i].width;
    for (; total > TABLE_WIDTH; total--) {
        shown_column_t *widest = NULL;
        for (shown_column_t *field = fields; field < fields + count; field++)
            if (field->width > larger(field->least_width, narrowest) &&
                (widest == NULL || field->width > widest->width))
                widest = field;
        if (widest == NULL)
            break;
        widest->width--;
    }
    return total;
}

static void repeat(char character, size_t count, FILE *stream)
{
    while (count-- > 0)
        fputc(character, stream);
}

/* Writes a line of what is left of each cell, with no space at its end. True if more is left. */
static bool write_text_line(shown_column_t *fields, size_t count, FILE *stream)
{
    size_t spaces_owed = 0;
    bool more = false;

    for (shown_column_t *field = fields; field < fields + count; field++) {
        const size_t length = first_line_length(field->rest, field->width);
        const size_t padding = field->width - text_width(field->rest, length);
        spaces_owed += field->to_the_right ? padding : 0;
        if (length > 0) {
            repeat(' ', spaces_owed, stream);
            print_plain(stream, field->rest, length);
            spaces_owed = 0;
        }
        spaces_owed += GAP + (field->to_the_right ? 0 : padding);
        field->rest += length + strspn(field->rest + length, " ");
        more |= *field->rest != '\0';
    }
    fputc('\n', stream);
    return more;
}

static void write_markdown_line(const shown_column_t *fields, size_t count, FILE *stream)
{
    for (const shown_column_t *field = fields; field < fields + count; field++) {
        const size_t padding = field->width - markdown_width(field->rest);
        fputs("| ", stream);
        repeat(' ', field->to_the_right ? padding : 0, stream);
        print_markdown(stream, field->rest);
        repeat(' ', field->to_the_right ? 1 : padding + 1, stream);
    }
    fputs("|\n", stream);
}

static void write_row(shown_column_t *fields, size_t count, format_t format, FILE *stream)
{
    if (format == FORMAT_MARKDOWN)
        write_markdown_line(fields, count, stream);
    else
        while (write_text_line(fields, count, stream))
            ;
}

static void write_rule(const shown_column_t *fields, size_t count, format_t format, FILE *stream)
{
    for (const shown_column_t *field = fields; field < fields + count; field++) {
        if (format == FORMAT_MARKDOWN) {
            fputc('|', stream);
            repeat('-', field->width + 1, stream);
            fputc(field->to_the_right ? ':' : '-', stream);
        } else {
            repeat(' ', field > fields ? GAP : 0, stream);
            repeat('-', field->width, stream);
        }
    }
    fputs(format == FORMAT_MARKDOWN ? "|\n" : "\n", stream);
}

static void write_fields(const walsim_table_t *table, shown_column_t *fields, size_t count,
                         format_t format, FILE *stream)
{
    for (size_t i = 0; i < count; i++)
        fields[i].rest = fields[i].heading;
    write_row(fields, count, format, stream);
    write_rule(fields, count, format, stream);
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t i = 0; i < count; i++)
            load_cell(&fields[i], table, row);
        write_row(fields, count, format, stream);
    }
}

/* Counts the leading columns that tell each row from the one above, if they leave some room. */
static size_t count_keys(const walsim_table_t *table, const shown_column_t *fields, size_t count)
{
    size_t keys = 1;

    for (size_t row = 1; row < table->row_count; row++)
        for (size_t i = 0, width = 0; i < count; i++) {
            shown_column_t above = fields[i];
            shown_column_t here = fields[i];

            width += fields[i].width + GAP;
            if (width > TABLE_WIDTH * 3 / 4)
                break;
            load_cell(&above, table, row - 1);
            load_cell(&here, table, row);
            if (strcmp(above.rest, here.rest) != 0) {
                keys = larger(keys, i + 1);
                break;
            }
        }
    return keys;
}

/* A table that is too wide even so goes on below, with the columns that name its rows again. */
static void write_in_parts(const walsim_table_t *table, shown_column_t *fields, size_t count,
                           FILE *stream)
{
    if (narrow(fields, count, NARROWEST_PHRASE) > TABLE_WIDTH)
        narrow(fields, count, 1);
    for (const size_t keys = count_keys(table, fields, count);;) {
        size_t taken = 1;

        for (size_t width = fields[0].width; taken < count; taken++) {
            width += GAP + fields[taken].width;
            if (taken > keys && width > TABLE_WIDTH)
                break;
        }
        write_fields(table, fields, taken, FORMAT_TABLE, stream);
        if (taken == count)
            return;
        fputc('\n', stream);
        memmove(&fields[keys], &fields[taken], (count - taken) * sizeof *fields);
        count -= taken - keys;
    }
}

bool write_view(const walsim_table_t *table, format_t format, FILE *stream)
{
    shown_column_t *fields = calloc(table->column_count + 1, sizeof *fields);
    size_t count = 0;

    if (fields == NULL)
        return false;
    for (size_t i = 0; i < table->column_count; i++) {
        fields[count] =
            (shown_column_t){.column = walsim_column(table, i), .heading = view_heading(table, i)};
        if (fields[count].heading != NULL)
            measure(&fields[count++], table, format);
    }
    if (count > 0 && format == FORMAT_TABLE)
        write_in_parts(table, fields, count, stream);
    else if (count > 0)
        write_fields(table, fields, count, format, stream);
    free(fields);
    return true;
}
