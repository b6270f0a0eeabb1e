#include "formats/runs/grid.h"

#include "formats/runs/header.h"

const char *grid_cell(const grid_t *grid, size_t row, size_t column)
{
    return table_cell(&grid->rows[row], column);
}

size_t grid_width(const grid_t *grid, size_t row)
{
    return table_width(&grid->rows[row]);
}

void grid_free(grid_t *grid)
{
    for (size_t row = 0; row < grid->row_count; row++)
        table_row_free(&grid->rows[row]);
    g_free(grid->rows);
    *grid = (grid_t){0};
}

/* Whether a line is a comment. A "#" may also head a column of row numbers, or start "#N/A". */
static bool is_comment(const char *line)
{
    return *line == '#' && !scan(line, "#N/A", NULL);
}

bool grid_parse(const text_t *text, const char *source, grid_t *grid, notes_t *notes,
                failure_t *failure)
{
    runs_header_t header;

    *grid = (grid_t){0};
    if (!header_find(text, source, &header, notes, failure))
        return false;

    GArray *rows = g_array_new(FALSE, FALSE, sizeof(table_row_t));
    const char *row_end = NULL; /* past a line whose quoted cell took in the next */
    place_t place = {source, header.line};
    bool unclosed = false;
    int number = header.line;
    for (const char *raw = header.start; *raw != '\0' && rows->len <= 1 + GRID_MAX_ROWS;
         raw = next_line(raw), number++) {
        const char *line = without_mail_quotes(raw);

        if (row_end != NULL && (raw <= row_end || is_decoration(line) || is_comment(line)))
            continue;
        table_row_t row = table_cut(span_line(line), header.delimiter, QUOTES_ACROSS_LINES);
        row.line = place.line = number;
        row_end = row.text.end;
        unclosed = row.unclosed;
        if (table_width(&row) > 0)
            g_array_append_val(rows, row);
        else
            table_row_free(&row);
    }
    *grid = (grid_t){.delimiter = *header.delimiter, .row_count = rows->len};
    grid->rows = (void *)g_array_free(rows, FALSE);
    if (grid->row_count > 1 + GRID_MAX_ROWS)
        return refuse_at(failure, place, "a runs file has at most %d rows", GRID_MAX_ROWS);
    return !unclosed || refuse_at(failure, place, "a quotation mark is never closed");
}
