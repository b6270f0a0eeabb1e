/* Turns the cells of a runs file into settings and measurements. */
#ifndef WALSIM_FORMATS_RUNS_CELLS_H
#define WALSIM_FORMATS_RUNS_CELLS_H

#include "formats/runs/columns.h"
#include "formats/runs/figures.h"
#include "formats/runs/grid.h"
#include "formats/runs/runs.h"

typedef struct {
    runs_column_t column;
    bool read;    /* false for one that is unknown, or not wanted */
    bool numeric; /* its cells are figures */
    figure_kind_t figures;
    bool shown[MARK_UNKNOWN + 1]; /* the decimal marks that its cells give away */
    const char *last_cell; /* settings mostly repeat the row above, and need no parsing again */
    assignment_t last;
} field_t;

typedef struct {
    grid_t grid;
    field_t *fields;
    size_t width;
    size_t rows_read;
    bool shown[MARK_UNKNOWN + 1];       /* by any field */
    bool shown_aside[MARK_UNKNOWN + 1]; /* by columns that are not read */
    runs_t *runs;
    notes_t *notes;
    failure_t *failure;
} runs_reader_t;

/* Looks through all figures for their decimal mark, before any is read. */
void cells_gather_evidence(runs_reader_t *reader);

/* Adds a cell to its run. A failure names the place. */
bool cells_read(runs_reader_t *reader, field_t *field, const char *cell, place_t place, run_t *run);

#endif
