/* Cuts lines of text into the rows of a grid, with libcsv. */
#ifndef WALSIM_FORMATS_RUNS_CUTTER_H
#define WALSIM_FORMATS_RUNS_CUTTER_H

#include <csv.h>

#include "formats/runs/grid.h"
#include "formats/runs/line.h"

typedef struct {
    struct csv_parser parser;
    grid_t *grid;
    grid_row_t row; /* the one being read */
    bool in_row;    /* after a line: a quoted cell is still open */
    bool out_of_memory;
} cutter_t;

/* Empties the grid, and starts to fill it with cells that `delimiter` separates. */
void cutter_start(cutter_t *cutter, grid_t *grid, char delimiter);

void cutter_feed(cutter_t *cutter, text_line_t line);

/* Returns false if memory ran out. */
bool cutter_finish(cutter_t *cutter);

#endif
