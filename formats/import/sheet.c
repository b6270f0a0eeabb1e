#include "formats/import/sheet.h"

#include <math.h>
#include <string.h>

#include "scenario/settings.h"

enum {
    MOST_WRAPS = 8 /* lines that one header or row can be spread over */
};

static bool is_rule(const char *line)
{
    return strspn(line, "-=+|: ") == span_length(span_line(line)) &&
           (span_has(span_line(line), "-") || span_has(span_line(line), "=="));
}

static span_t unquote(span_t cell)
{
    bool quoted =
        span_length(cell) >= 2 && strchr("\"`", *cell.start) && cell.end[-1] == *cell.start;
    return quoted ? (span_t){cell.start + 1, cell.end - 1} : cell;
}

/* Returns the number of cells, which may be more than there is room for. */
static int split(span_t text, char separator, span_t *cells)
{
    const char separators[] = {separator, '\0'};
    int count = 0;
    for (span_t cell; span_split(&text, separators, &cell);) {
        if (separator == ' ' && span_length(cell) == 0)
            continue;
        if (count < SHEET_MAX_COLUMNS)
            cells[count] = unquote(cell);
        count++;
    }
    return count;
}

/* A header is all up to the rule, provided that each of its lines but the last has a bar. */
static span_t header_at(const char *line)
{
    const char *at = line;
    for (int i = 0; i < MOST_WRAPS && span_has(span_line(at), "|"); i++) {
        if (is_rule(next_line(at)))
            return (span_t){line, span_line(at).end};
        at = next_line(at);
    }
    bool ends_header = at != line && is_rule(next_line(at)) && !span_has(span_line(at), " ");
    return ends_header ? (span_t){line, span_line(at).end} : span_line(line);
}

bool sheet_open(sheet_t *sheet, const char *line)
{
    span_t header = span_line(line);
    sheet->separator = ' ';
    for (const char *separator = ";,|"; *separator; separator++)
        if (memchr(line, *separator, span_length(header)))
            sheet->separator = *separator;
    if (sheet->separator == '|')
        header = header_at(line);
    sheet->width = split(header, sheet->separator, sheet->names);
    sheet->next = next_line(header.end);
    sheet->ruled = is_rule(sheet->next);
    return sheet->width > 1 && sheet->width <= SHEET_MAX_COLUMNS;
}

int sheet_column(const sheet_t *sheet, const char *names)
{
    span_t rest = span_of(names);
    for (span_t name; span_split(&rest, "|", &name);)
        for (int column = 0; column < sheet->width; column++)
            if (span_is_any(sheet->names[column], name))
                return column;
    return NO_COLUMN;
}

bool sheet_row(sheet_t *sheet)
{
    const char *line = sheet->next;
    while (*line &&
           (is_rule(line) || (*line == '\n' && sheet->separator == '|' && sheet->ruled &&
                              span_has(span_line(line + 1), "|") && !is_rule(next_line(line + 1)))))
        line = next_line(line);
    span_t row = span_line(line);
    int count = split(row, sheet->separator, sheet->cells);
    for (int i = 0; sheet->separator == '|' && count > 1 && i < MOST_WRAPS && *row.end; i++) {
        /* The last cell alone may have been wrapped, which leaves it empty. */
        span_t more = span_line(row.end + 1);
        bool lacks_last = count == sheet->width && row.end[-1] == '|' &&
                          span_length(sheet->names[count - 1]) > 0 &&
                          scan(more.start, "%d", NULL) && !span_has(more, "|");
        if (!lacks_last && (count >= sheet->width || !span_has(more, "|")))
            break;
        row.end = more.end;
        count = split(row, sheet->separator, sheet->cells);
    }
    /* Between spaces, a row of nulls and a count is only the count. */
    if (sheet->separator == ' ' && count == 1 && span_is(row, "%d", NULL))
        for (count = 0; count < sheet->width; count++)
            sheet->cells[count] = count + 1 < sheet->width ? (span_t){line, line} : row;
    /* There may be more cells than columns, since a query can hold the separator. */
    if (count < sheet->width || is_rule(line) || scan(line, "(%d %w", NULL))
        return false;
    sheet->next = next_line(row.end);
    return true;
}

double leading_number(span_t text)
{
    static const struct {
        const char *pattern;
        double bytes;
    } units[] = {
        {"%f kB", KILOBYTE}, {"%f MB", MEGABYTE}, {"%f GB", GIGABYTE}, {"%f TB", TERABYTE}};
    double number;
    if (span_length(text) == 0)
        return NAN;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        const char *end = scan(text.start, units[i].pattern, &number);
        if (end && end <= text.end)
            return round(number * units[i].bytes);
    }
    char copy[64]; /* alone, so that 15,300 in CSV is two numbers */
    span_copy(text, copy, sizeof copy);
    const char *whole = scan(copy, "%d", &number);
    if (whole && (*whole == '.' || *whole == ',' || *whole == 'e'))
        scan(copy, "%f", &number);
    return whole ? number : NAN;
}

double sheet_number(const sheet_t *sheet, int column)
{
    return column == NO_COLUMN ? NAN : leading_number(sheet->cells[column]);
}
