/* Parses one row of a table of wait events. */
#ifndef WALSIM_FORMATS_IMPORT_WAIT_ROW_H
#define WALSIM_FORMATS_IMPORT_WAIT_ROW_H

#include "formats/import/findings.h"
#include "formats/table/sheet.h"

typedef struct {
    top_wait_t wait; /* its event is "" for running backends; its share is not set */
    double weight;   /* NAN if the row has no number */
    bool is_total;   /* its label says that it is a total */
    bool is_timed;   /* the weight is a time or a percentage, and not a count */
    bare_row_t verdict;
} wait_row_t;

/* Parses a row of a table without a header, by recognizing its words. */
wait_row_t wait_row_of_words(const block_row_t *row);

/* Reads a row whose event is in the cell `event`. Any other cell may have its type. */
wait_row_t wait_row_of_cell(const table_row_t *row, const char *event);

#endif
