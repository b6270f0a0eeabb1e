/* Splits the lines below a header into rows of cells. See grid.h. */
#include "formats/runs/grid.h"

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

static grid_t at_header(runs_header_t header, const char *source)
{
    return (grid_t){.delimiter = *header.delimiter,
                    .header = header,
                    .next_place = {source, header.line},
                    .next = header.start};
}

grid_t grid_of_rows(GArray *rows, char delimiter)
{
    const size_t count = rows->len;

    return (grid_t){.delimiter = delimiter,
                    .rows = (void *)g_array_free(rows, FALSE),
                    .row_count = count,
                    .next = ""};
}

void grid_rewind(grid_t *grid)
{
    const grid_t first = at_header(grid->header, grid->next_place.source);

    grid_free(grid);
    *grid = first;
}

bool grid_parse(const text_t *text, const char *source, size_t most, grid_t *grid, notes_t *notes,
                failure_t *failure)
{
    runs_header_t header;

    *grid = (grid_t){0};
    if (!header_find(text, source, &header, notes, failure))
        return false;
    *grid = at_header(header, source);
    return grid_advance(grid, most, failure);
}

bool grid_advance(grid_t *grid, size_t most, failure_t *failure)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(table_row_t));
    place_t place = grid->next_place;
    bool unclosed = false;

    g_array_append_vals(rows, grid->rows, grid->row_count > 0);
    for (size_t row = 1; row < grid->row_count; row++)
        table_row_free(&grid->rows[row]);
    g_free(grid->rows);
    for (; grid_has_more(grid) && rows->len <= most && grid->rows_seen <= 1 + GRID_MAX_ROWS;
         grid->next = next_line(grid->next), grid->next_place.line++) {
        const char *line = without_mail_quotes(grid->next);

        if (grid->row_end != NULL &&
            (grid->next <= grid->row_end || is_decoration(line) || is_comment(line)))
            continue;
        table_row_t row = table_cut(span_line(line), grid->header.delimiter, QUOTES_ACROSS_LINES);
        row.line = place.line = grid->next_place.line;
        grid->row_end = row.text.end;
        unclosed = row.unclosed;
        grid->rows_seen += table_width(&row) > 0;
        if (table_width(&row) > 0)
            g_array_append_val(rows, row);
        else
            table_row_free(&row);
    }
    grid->row_count = rows->len;
    grid->rows = (void *)g_array_free(rows, FALSE);
    if (grid->rows_seen > 1 + GRID_MAX_ROWS)
        return refuse_at(failure, place, "a runs file has at most %d rows", GRID_MAX_ROWS);
    return !unclosed || refuse_at(failure, place, "a quotation mark is never closed");
}
