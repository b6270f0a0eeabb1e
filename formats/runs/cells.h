/* Turns the cells of a runs file into settings and measurements. */
#ifndef WALSIM_FORMATS_RUNS_CELLS_H
#define WALSIM_FORMATS_RUNS_CELLS_H

#include "formats/runs/columns.h"
#include "formats/runs/figures.h"
#include "formats/runs/grid.h"
#include "formats/runs/runs.h"

typedef struct {
    runs_column_t column;
    bool read;    /* false if the column is unknown or not wanted */
    bool numeric; /* its cells are figures */
    figure_kind_t figures;
    bool shown[MARK_UNKNOWN + 1]; /* the decimal marks that its unambiguous cells use */
    const char *last_cell; /* settings often repeat the row above, so the last result is cached */
    assignment_t last;
} field_t;

typedef struct {
    grid_t grid;
    field_t *fields;
    size_t width;
    size_t rows_read;
    bool shown[MARK_UNKNOWN + 1];            /* the decimal marks that any column uses */
    bool shown_by_unknown[MARK_UNKNOWN + 1]; /* the same for the unknown columns */
    runs_t *runs;
    notes_t *notes;
    failure_t *failure;
} runs_reader_t;

/* Notes which decimal marks the figures use. Call it for all rows before reading any cell. */
void cells_gather_evidence(runs_reader_t *reader);

/* Adds a cell to its run. A failure names the place. */
bool cells_read(runs_reader_t *reader, field_t *field, const char *cell, place_t place, run_t *run);

#endif
