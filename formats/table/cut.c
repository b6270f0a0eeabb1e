/* Adapts libcsv to tables that are not quite CSV. See cut.h. */
#include "formats/table/cut.h"

#include <csv.h>
#include <string.h>

#define BOX_BAR "\u2502" /* psql's linestyle unicode */

typedef struct {
    struct csv_parser parser;
    GPtrArray *cells;
    bool ended;
} cutter_t;

static bool is_blank(const char *at)
{
    return g_unichar_isspace(g_utf8_get_char_validated(at, -1));
}

static void end_cell(void *bytes, size_t length, void *context)
{
    const char *start = bytes != NULL ? bytes : "";
    const char *end = start + length;

    for (const char *last; (last = g_utf8_find_prev_char(start, end)) != NULL;) {
        const bool marked = last > start && strchr("*`", *start) != NULL && *last == *start;

        if (is_blank(start)) {
            start = g_utf8_next_char(start);
        } else if (marked || is_blank(last)) {
            start += marked;
            end = last;
        } else {
            break;
        }
    }
    g_ptr_array_add(((cutter_t *)context)->cells, g_strndup(start, (size_t)(end - start)));
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((cutter_t *)context)->ended = true;
}

/* libcsv takes a single one-byte delimiter, so all delimiters are first replaced by the first. */
static void feed(cutter_t *cutter, span_t text, const char *delimiters, quoting_t quoting)
{
    g_autoptr(GString) plain = g_string_sized_new(span_length(text) + 1);
    const bool by_blanks = *delimiters == ' ';

    for (const char *at = text.start; at < text.end; at++) {
        const bool blank = *at == '\n' || (by_blanks && is_blank(at));
        const bool box = *delimiters == '|' && strncmp(at, BOX_BAR, strlen(BOX_BAR)) == 0;
        char byte = (char)(blank ? ' ' : *at);

        if (box || strchr(delimiters, byte) != NULL)
            byte = *delimiters;
        if (box || blank)
            at = g_utf8_next_char(at) - 1;
        const bool idle =
            by_blanks && byte == ' ' && (plain->len == 0 || plain->str[plain->len - 1] == ' ');
        if (!idle && (byte != '"' || quoting != QUOTES_DROPPED))
            g_string_append_c(plain, byte);
    }
    if (by_blanks && g_str_has_suffix(plain->str, " "))
        g_string_truncate(plain, plain->len - 1);
    g_string_append_c(plain, '\n');
    csv_parse(&cutter->parser, plain->str, plain->len, end_cell, end_row, cutter);
}

table_row_t table_cut(span_t text, const char *delimiters, quoting_t quoting)
{
    cutter_t cutter = {.cells = g_ptr_array_new()};

    csv_init(&cutter.parser, CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(&cutter.parser, (unsigned char)*delimiters);
    csv_set_realloc_func(&cutter.parser, g_realloc);
    feed(&cutter, text, delimiters, quoting);
    while (!cutter.ended && quoting == QUOTES_ACROSS_LINES && *text.end != '\0') {
        const span_t more = span_line(text.end + 1);

        feed(&cutter, more, delimiters, quoting);
        text.end = more.end;
    }
    const bool unclosed = !cutter.ended;
    csv_fini(&cutter.parser, end_cell, end_row, &cutter);
    csv_free(&cutter.parser);

    table_row_t row = table_row_of(cutter.cells);
    row.text = text;
    row.unclosed = unclosed;
    return row;
}

table_row_t table_row_of(GPtrArray *cells)
{
    const size_t count = cells->len;

    g_ptr_array_add(cells, NULL);
    return (table_row_t){.cells = (char **)g_ptr_array_free(cells, FALSE), .cell_count = count};
}

table_row_t table_row_copy(const table_row_t *row)
{
    table_row_t copy = *row;

    copy.cells = g_strdupv(row->cells);
    return copy;
}

bool table_is_rule(span_t line)
{
    return line.start + strspn(line.start, "-=+|: ") >= line.end &&
           (span_has_byte(line, '-') || span_has(line, "=="));
}

size_t table_margin(const char *line)
{
    const size_t length = *line == '#' ? 1 : scan(line, "--|//", NULL) ? 2 : 0;

    return length > 0 && strchr(" \t\n", line[length]) != NULL ? length : 0;
}

const char *table_cell(const table_row_t *row, size_t column)
{
    return column < row->cell_count ? row->cells[column] : "";
}

int table_find(const table_row_t *header, const char *names)
{
    g_auto(GStrv) alternatives = g_strsplit(names, "|", 0);

    for (char **name = alternatives; *name != NULL; name++)
        for (size_t column = 0; column < header->cell_count; column++)
            if (span_is(span_of(header->cells[column]), *name, NULL))
                return (int)column;
    return NO_COLUMN;
}

size_t table_width(const table_row_t *row)
{
    size_t width = row->cell_count;

    while (width > 0 && *row->cells[width - 1] == '\0')
        width--;
    return width;
}

void table_row_free(table_row_t *row)
{
    g_strfreev(row->cells);
    *row = (table_row_t){0};
}
