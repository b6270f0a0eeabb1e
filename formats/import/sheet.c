#include "formats/import/sheet.h"

#include <math.h>
#include <string.h>

#include "scenario/settings.h"

enum {
    MOST_WRAPS = 8 /* lines that one header or row can be spread over */
};

static bool is_rule(const char *line)
{
    return line + strspn(line, "-=+|: ") == span_line(line).end &&
           span_has(span_line(line), "-|==");
}

static bool has_bar(const char *line)
{
    return span_has_byte(span_line(line), '|');
}

/* Returns the number of cells. */
static size_t cut(const sheet_t *sheet, span_t text, table_row_t *row)
{
    table_row_free(row);
    *row = table_cut(text, (char[]){sheet->separator, '\0'},
                     sheet->separator == '|' ? QUOTES_DROPPED : QUOTES_IN_LINE);
    return row->cell_count;
}

/* A header is all up to the rule, provided that each of its lines but the last has a bar. */
static span_t header_at(const char *line)
{
    const char *at = line;
    for (int i = 0; i < MOST_WRAPS && has_bar(at); i++) {
        if (is_rule(next_line(at)))
            return (span_t){line, span_line(at).end};
        at = next_line(at);
    }
    bool ends_header = at != line && is_rule(next_line(at)) && !span_has_byte(span_line(at), ' ');
    return ends_header ? (span_t){line, span_line(at).end} : span_line(line);
}

bool sheet_open(sheet_t *sheet, const char *line)
{
    *sheet = (sheet_t){.separator = ' '};
    for (const char *separator = ";,|"; *separator; separator++)
        if (span_has_byte(span_line(line), *separator))
            sheet->separator = *separator;
    span_t header = header_at(line);
    sheet->next = next_line(header.end);
    sheet->ruled = is_rule(sheet->next);
    return cut(sheet, header, &sheet->names) > 1;
}

void sheet_close(sheet_t *sheet)
{
    table_row_free(&sheet->names);
    table_row_free(&sheet->row);
}

bool sheet_row(sheet_t *sheet)
{
    const size_t width = sheet->names.cell_count;
    const char *line = sheet->next;
    while (is_rule(line) || (*line == '\n' && sheet->separator == '|' && sheet->ruled &&
                             has_bar(line + 1) && !is_rule(next_line(line + 1))))
        line = next_line(line);
    span_t text = span_line(line);
    size_t count = cut(sheet, text, &sheet->row);
    for (int i = 0; sheet->separator == '|' && count > 1 && i < MOST_WRAPS && *text.end; i++) {
        /* The last cell alone may have been wrapped, which leaves it empty. */
        const char *more = text.end + 1;
        bool lacks_last = count == width && text.end[-1] == '|' && *sheet->names.cells[count - 1] &&
                          scan(more, "%d", NULL);
        if (has_bar(more) ? count >= width : !lacks_last)
            break;
        text.end = span_line(more).end;
        count = cut(sheet, text, &sheet->row);
    }
    /* Between spaces, a row of nulls and a count is only the count. */
    if (sheet->separator == ' ' && span_is(text, "%d", NULL)) {
        g_autofree char *nulls = g_strnfill(width - 1, ';');
        g_autofree char *whole = g_strconcat(nulls, sheet->row.cells[0], NULL);
        table_row_free(&sheet->row);
        sheet->row = table_cut(span_of(whole), ";", QUOTES_DROPPED);
        sheet->row.text = text;
    }
    /* There may be more cells than columns, since a query can hold the separator. */
    if (sheet->row.cell_count < width || scan(line, "(%d %w", NULL))
        return false;
    sheet->next = next_line(text.end);
    return true;
}

double leading_number(const char *text)
{
    static const char prefixes[] = " kmgt";
    double number = NAN;
    const char *end = scan(text, "%d kB|%d MB|%d GB|%d TB|%f kB|%f MB|%f GB|%f TB", &number);
    if (end)
        return round(number * pow(KILOBYTE,
                                  (double)(strchr(prefixes, g_ascii_tolower(end[-2])) - prefixes)));
    end = scan(text, "%d", &number);
    if (scan(end, ".|,|e", NULL))
        scan(text, "%f", &number);
    return number;
}

double sheet_number(const sheet_t *sheet, const char *names)
{
    return leading_number(table_cell(&sheet->row, (size_t)table_find(&sheet->names, names)));
}
