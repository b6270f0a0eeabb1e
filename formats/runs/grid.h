/*
 * A grid is the table of a runs file, split into cells. A long file can be read a window of rows at
 * a time.
 */
#ifndef WALSIM_FORMATS_RUNS_GRID_H
#define WALSIM_FORMATS_RUNS_GRID_H

#include "base/io/text_file.h"
#include "base/notes.h"
#include "formats/runs/header.h"
#include "formats/table/cut.h"

enum {
    GRID_MAX_ROWS = 1000000 /* below the header */
};

/* The header as row 0, and some of the rows below. Rules, comments and empty rows are left out. */
typedef struct {
    char delimiter; /* a space stands for any run of blanks */
    table_row_t *rows;
    size_t row_count;

    runs_header_t header;
    place_t next_place;
    const char *next;    /* the first line that has not been split yet */
    const char *row_end; /* the end of the last row, whose quoted cells may span lines */
    size_t rows_seen;
} grid_t;

/*
 * Reads the header and up to `most` rows. The grid points into the text and at `source`. Free it
 * even after a failure.
 */
bool grid_parse(const text_t *text, const char *source, size_t most, grid_t *grid, notes_t *notes,
                failure_t *failure);

/* Takes ownership of an array of table_row_t, of which the first is the header. */
grid_t grid_of_rows(GArray *rows, char delimiter);

/* Replaces the rows below the header with the next `most`. */
bool grid_advance(grid_t *grid, size_t most, failure_t *failure);

static inline bool grid_has_more(const grid_t *grid)
{
    return *grid->next != '\0';
}

void grid_rewind(grid_t *grid);

/* A cell without its padding, or "" past the end of the row. */
const char *grid_cell(const grid_t *grid, size_t row, size_t column);

/* The number of cells up to the last one that is not empty. */
size_t grid_width(const grid_t *grid, size_t row);

void grid_free(grid_t *grid);

#endif
