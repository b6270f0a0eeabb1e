/* Finds the table in a text, whatever separates its cells, and cuts it up. */
#ifndef WALSIM_FORMATS_RUNS_GRID_H
#define WALSIM_FORMATS_RUNS_GRID_H

#include "base/notes.h"
#include "formats/table.h"
#include "formats/text_file.h"

enum {
    GRID_MAX_ROWS = 1000000 /* below the header */
};

/* Row 0 is the header. Rules, comments and empty rows are left out. */
typedef struct {
    char delimiter; /* a space stands for any run of blanks */
    table_row_t *rows;
    size_t row_count;
} grid_t;

/* Free the grid even after a failure. */
bool grid_parse(const text_t *text, const char *source, grid_t *grid, notes_t *notes,
                failure_t *failure);

/* A cell without its padding, or "" past the end of the row. */
const char *grid_cell(const grid_t *grid, size_t row, size_t column);

/* The number of cells up to the last one that is not empty. */
size_t grid_width(const grid_t *grid, size_t row);

void grid_free(grid_t *grid);

#endif
