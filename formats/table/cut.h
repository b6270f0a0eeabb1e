/* Splits one row of a table into its cells, with libcsv. */
#ifndef WALSIM_FORMATS_TABLE_CUT_H
#define WALSIM_FORMATS_TABLE_CUT_H

#include <glib.h>

#include "formats/scan.h"

enum {
    NO_COLUMN = -1
};

typedef enum {
    QUOTES_DROPPED,      /* quotes have no meaning and are removed, as between psql's bars */
    QUOTES_IN_LINE,      /* a quoted cell may hold delimiters */
    QUOTES_ACROSS_LINES, /* a quoted cell may also continue past the end of the given text */
} quoting_t;

typedef struct {
    char **cells; /* without their padding, quotes, or Markdown's marks for bold and code */
    size_t cell_count;
    span_t text;   /* what they were cut from */
    bool unclosed; /* it ends within quotes */
    int line;      /* for the caller to fill in */
} table_row_t;

/* Splits at any of `delimiters`. If the first is a space, a run of blanks and delimiters is one. */
table_row_t table_cut(span_t text, const char *delimiters, quoting_t quoting);

/* Takes ownership of an array of cells that were allocated with GLib. */
table_row_t table_row_of(GPtrArray *cells);

table_row_t table_row_copy(const table_row_t *row);

/* Whether a line is only a rule, such as the one under a header. */
bool table_is_rule(span_t line);

/* The length of the comment mark before a line of a table, such as SQL's --; or 0. */
size_t table_margin(const char *line);

/* A cell, or "" past the end of the row and for NO_COLUMN. */
const char *table_cell(const table_row_t *row, size_t column);

/* Finds a column by its heading. `names` is a pattern, whose alternatives are tried in order. */
int table_find(const table_row_t *header, const char *names);

/* The number of cells up to the last one that is not empty. */
size_t table_width(const table_row_t *row);

void table_row_free(table_row_t *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table_row_t, table_row_free)

#endif
