/*
 * A sheet is a table with named columns, as psql prints it: aligned, boxed, unaligned or as CSV.
 * Markdown's tables and columns that only spaces separate are read too. A header or a row that a
 * mail has wrapped is put together again by counting its bars.
 */
#ifndef WALSIM_FORMATS_IMPORT_SHEET_H
#define WALSIM_FORMATS_IMPORT_SHEET_H

#include "formats/table.h"

typedef struct {
    table_row_t names;
    table_row_t row; /* the one last read */
    char separator;
    bool ruled;       /* a line of dashes follows the header */
    const char *next; /* the first line not yet read */
} sheet_t;

/* Takes the line for a header. False when it has only one column. Close the sheet either way. */
bool sheet_open(sheet_t *sheet, const char *line);

void sheet_close(sheet_t *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sheet_t, sheet_close)

/* Reads the next row. False at the end of the table. */
bool sheet_row(sheet_t *sheet);

/* The number in the row's cell under one of `names`, as for table_find. */
double sheet_number(const sheet_t *sheet, const char *names);

/* The number that begins a text, with a size such as "44 MB" in bytes. NAN when there is none. */
double leading_number(const char *text);

#endif
