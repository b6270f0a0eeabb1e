/*
 * A sheet is a table with named columns, as psql prints it: aligned, boxed, unaligned or as CSV.
 * Markdown's tables and columns that only spaces separate are read too. A header or a row that a
 * mail has wrapped is put together again by counting its bars.
 */
#ifndef WALSIM_FORMATS_IMPORT_SHEET_H
#define WALSIM_FORMATS_IMPORT_SHEET_H

#include "formats/scan.h"

enum {
    SHEET_MAX_COLUMNS = 64,
    NO_COLUMN = -1,
};

typedef struct {
    span_t names[SHEET_MAX_COLUMNS];
    span_t cells[SHEET_MAX_COLUMNS]; /* of the row last read */
    int width;
    char separator;
    bool ruled;       /* a line of dashes follows the header */
    const char *next; /* the first line not yet read */
} sheet_t;

/* Takes the line for a header. False when it has only one column. */
bool sheet_open(sheet_t *sheet, const char *line);

/* The column with the first of `names`, patterns separated by |, that any has; or NO_COLUMN. */
int sheet_column(const sheet_t *sheet, const char *names);

/* Reads the next row. False at the end of the table. */
bool sheet_row(sheet_t *sheet);

/* The number in a cell of the row, with a size such as "44 MB" in bytes. NAN when there is none. */
double sheet_number(const sheet_t *sheet, int column);

/* The same for any text that begins with one. */
double leading_number(span_t text);

#endif
