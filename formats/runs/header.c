/*
 * A table may have a title above it, be quoted in an email, or be framed by bars and rules. So we
 * try every delimiter on each line before the first line of figures. The header is the line that
 * names the most known columns.
 */
#include "formats/runs/header.h"

#include <string.h>

#include "formats/table/sheet.h"

static const char *const delimiters[] = {",", ";", "\t", "|", " "};

enum {
    MAX_LINES_BEFORE_HEADER = 1000
};

/* If no column is called `name`, uses the first unknown column that has one of the `others`. */
static void apply_alias(const table_row_t *names, runs_column_t *columns, const char *name,
                        const char *others)
{
    for (size_t i = 0; i < names->cell_count; i++)
        if (g_strcmp0(columns[i].name, name) == 0)
            return;
    for (size_t i = 0; i < names->cell_count; i++) {
        if (columns[i].kind == COLUMN_UNKNOWN && column_name_is(names->cells[i], others)) {
            columns[i] = column_named(name);
            return;
        }
    }
}

runs_column_t *header_columns(const table_row_t *names)
{
    runs_column_t *columns = g_new(runs_column_t, names->cell_count);

    for (size_t i = 0; i < names->cell_count; i++)
        columns[i] = column_named(names->cells[i]);
    apply_alias(names, columns, "clients", OTHER_NAMES_OF_CLIENTS);
    apply_alias(names, columns, "tps", TPS_NAMES);
    return columns;
}

const char *without_mail_quotes(const char *line)
{
    return line + strspn(line, "> ");
}

bool is_decoration(const char *line)
{
    static const char rule[] = " \t-=+|:_`~\xe2\x94\x95\x80\x8c\x90\x98\x9c\xa4\xac\xb4\xbc";

    return line + strspn(line, rule) == span_line(line).end || scan(line, "```|sep=|(%d row", NULL);
}

static runs_header_t read_line(const char *line, int number, const char *delimiter)
{
    g_auto(table_row_t) row = table_cut(span_line(line), delimiter, QUOTES_IN_LINE);
    runs_header_t reading = {
        .start = line, .line = number, .delimiter = delimiter, .width = table_width(&row)};

    for (size_t i = 0; i < reading.width; i++) {
        runs_column_t column = column_named(row.cells[i]);

        reading.known += column.kind != COLUMN_UNKNOWN;
        reading.has_tps |= column.kind == COLUMN_METRIC && column.metric == METRIC_TPS;
        reading.has_figure |= g_ascii_isdigit(*row.cells[i]);
    }
    return reading;
}

static runs_header_t read_as_header(const char *line, int number)
{
    runs_header_t best = {0};

    for (size_t i = 0; i < G_N_ELEMENTS(delimiters); i++) {
        runs_header_t reading = read_line(line, number, delimiters[i]);
        bool prose =
            *delimiters[i] == ' ' && (2 * reading.known <= reading.width || best.known > 1);

        if (reading.known > best.known && !prose)
            best = reading;
    }
    /* A lone column has no delimiter, and its figures may hold commas. */
    if (best.width == 1 && !span_has_byte(span_line(line), *best.delimiter))
        best.delimiter = "\t";
    return best;
}

/*
 * The result's `known` is 0 if there is no header. `passed` gets the last line above the header
 * that looks like a setting with a value.
 */
static runs_header_t find_header(const text_t *text, int *passed)
{
    runs_header_t header = {0};
    const char *raw = text->bytes;

    for (int number = 1; *raw && number <= MAX_LINES_BEFORE_HEADER;
         number++, raw = next_line(raw)) {
        const char *line = without_mail_quotes(raw);
        bool comment = strncmp(line, "# ", 2) == 0 && line[2] != '|';

        if (is_decoration(line) || (comment && header.known > 0))
            continue;
        runs_header_t reading = read_as_header(comment ? line + strspn(line, "# ") : line, number);
        if (reading.known > 0 && (reading.known >= header.known || !reading.has_figure)) {
            *passed = header.has_figure ? header.line : *passed;
            header = reading;
        } else if (header.known > 0) {
            reading = read_line(line, number, header.delimiter);
            if (reading.has_figure && 2 * reading.width > header.width &&
                (!header.has_figure || header.known > 1))
                break;
        }
    }
    return header;
}

bool header_has_tps(const text_t *text)
{
    runs_header_t header = find_header(text, &(int){0});

    return header.has_tps && !header.has_figure && table_margin(header.start) == 0;
}

/* Finds the line of names above the first line of figures, split so as to give the most cells. */
static runs_header_t find_unknown_header(const text_t *text)
{
    runs_header_t names = {0};
    const char *raw = text->bytes;

    for (int number = 1; *raw && number <= MAX_LINES_BEFORE_HEADER;
         number++, raw = next_line(raw)) {
        const char *line = without_mail_quotes(raw);
        runs_header_t widest = {0};

        if (is_decoration(line) || *line == '#')
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(delimiters); i++) {
            runs_header_t reading = read_line(line, number, delimiters[i]);

            if (reading.width > widest.width && (*delimiters[i] != ' ' || widest.width < 2))
                widest = reading;
        }
        if (widest.has_figure && names.width > 0 && widest.width == names.width)
            return names;
        names = widest.has_figure ? (runs_header_t){0} : widest;
    }
    return (runs_header_t){0};
}

/* For a text in which no line names a known column. */
static bool refuse_headless(const text_t *text, const char *source, failure_t *failure)
{
    runs_header_t header = find_unknown_header(text);

    if (header.width == 0)
        return refuse_at(
            failure, (place_t){source, 1},
            "no header: a runs file starts with a line of column names, like this:\n" RUNS_EXAMPLE);

    g_auto(table_row_t) row = table_cut(span_line(header.start), header.delimiter, QUOTES_IN_LINE);
    g_autoptr(GString) names = g_string_new("");
    const char *meant = NULL;
    for (size_t i = 0; i < header.width; i++) {
        if (*row.cells[i] != '\0')
            g_string_append_printf(names, "%s\"%s\"", names->len > 0 ? ", " : "", row.cells[i]);
        if (meant == NULL)
            meant = column_nearest(row.cells[i]).best;
    }
    return refuse_at(failure, (place_t){source, header.line},
                     "no column is known: found %.*s, but expected the names of settings, and "
                     "\"tps\" for what was measured%s",
                     FAILURE_MESSAGE_SIZE / 2 - 1, names->str, did_you_mean(meant).text);
}

bool header_find(const text_t *text, const char *source, runs_header_t *header, notes_t *notes,
                 failure_t *failure)
{
    int passed = 0;

    *header = find_header(text, &passed);
    if (text->bytes[strspn(text->bytes, " \t\n")] == '\0')
        return fail(failure, FAILURE_INPUT, "%s: the file is empty", source);
    if (passed > 0)
        notes_add(notes, "%s:%d: ignored, as it is above the header; a setting needs a column",
                  source, passed);
    return header->known > 0 || refuse_headless(text, source, failure);
}
