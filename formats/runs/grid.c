#include "formats/runs/grid.h"

#include <stdlib.h>
#include <string.h>

#include "formats/runs/cutter.h"
#include "formats/runs/header.h"

const char *grid_cell(const grid_t *grid, size_t row, size_t column)
{
    const grid_row_t *cells = &grid->rows[row];

    return column < cells->cell_count ? grid->bytes + grid->cells[cells->first_cell + column] : "";
}

size_t grid_width(const grid_t *grid, size_t row)
{
    size_t width = grid->rows[row].cell_count;

    while (width > 0 && *grid_cell(grid, row, width - 1) == '\0')
        width--;
    return width;
}

void grid_free(grid_t *grid)
{
    free(grid->rows);
    free(grid->cells);
    free(grid->bytes);
    *grid = (grid_t){0};
}

/* Whether a line is a comment. A "#" may also head a column of row numbers, or start "#N/A". */
static bool is_comment(text_line_t line)
{
    return *line.start == '#' && strncmp(line.start, "#N/A", 4) != 0;
}

static bool has_too_many_rows(const grid_t *grid)
{
    return grid->row_count > 1 + GRID_MAX_ROWS;
}

bool grid_parse(const text_t *text, const char *source, grid_t *grid, notes_t *notes,
                failure_t *failure)
{
    text_line_t header = {0};
    char delimiter = ',';
    cutter_t cutter;

    *grid = (grid_t){0};
    if (!header_find(text, source, &header, &delimiter, notes, failure))
        return false;
    cutter_start(&cutter, grid, delimiter);
    cutter_feed(&cutter, header);
    for (text_line_t raw = header; line_next(text, &raw) && !has_too_many_rows(grid);) {
        text_line_t line = cutter.in_row ? raw : line_without(raw, "> ");

        if (cutter.in_row || !(line_is_decoration(line) || is_comment(line)))
            cutter_feed(&cutter, line);
    }

    bool unclosed = cutter.in_row;
    if (!cutter_finish(&cutter))
        return fail_no_memory(failure);
    if (has_too_many_rows(grid))
        return fail(failure, FAILURE_INPUT, "%s:%d: a runs file has at most %d rows", source,
                    cutter.row.line, GRID_MAX_ROWS);
    if (unclosed)
        return fail(failure, FAILURE_INPUT, "%s:%d: a quotation mark is never closed", source,
                    cutter.row.line);
    return true;
}
