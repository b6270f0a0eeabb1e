/* What one row of a table of wait events says. */
#ifndef WALSIM_FORMATS_IMPORT_WAIT_ROW_H
#define WALSIM_FORMATS_IMPORT_WAIT_ROW_H

#include "formats/import/findings.h"
#include "formats/table/sheet.h"

typedef struct {
    top_wait_t wait; /* its event is "" for backends that run; its share is not set */
    double weight;   /* NAN if the row has no number */
    bool is_total;   /* by its label */
    bool is_timed;   /* the weight is no count */
    bare_row_t verdict;
} wait_row_t;

/* Reads a row by its words alone, since no header says what they mean. */
wait_row_t wait_row_of_words(const block_row_t *row);

/* Reads a row whose event is in the cell `event`. Any other cell may have its type. */
wait_row_t wait_row_of_cell(const table_row_t *row, const char *event);

#endif
