/*
 * A sheet is a table that was found in a paste. The caller says what its columns may be called, and
 * gets rows of cells no matter how they were printed. That covers all of psql's formats, Markdown,
 * CSV, JSON, aligned columns and name=value pairs. The names may run across the top or down the
 * side, in any order, and the table may be quoted in an email or a comment.
 *
 * A "meaning" is an index into the caller's list of wanted columns.
 */
#ifndef WALSIM_FORMATS_TABLE_SHEET_H
#define WALSIM_FORMATS_TABLE_SHEET_H

#include "formats/table/block.h"

enum {
    MAX_MEANINGS = 8
};

/* For a table without a header: how sure we are that a row belongs to it. */
typedef enum {
    BARE_NOT_A_ROW,
    BARE_POSSIBLE, /* it counts only next to rows that are certain */
    BARE_CERTAIN,
} bare_row_t;

typedef struct {
    const char *hints; /* lower-case words separated by |, of which the table must contain one */
    /*
     * For each meaning, the names that its column may have, best first and separated by |. They are
     * in lower case with _ between words. A * matches anything, and a leading ! excludes a name.
     */
    const char *columns[MAX_MEANINGS];
    size_t required; /* how many of the first meanings must have a column */
    bare_row_t (*judge)(const block_row_t *); /* NULL if the table needs a header */
} sheet_kind_t;

typedef struct {
    table_row_t names; /* without cells if the table has no header */
    GArray *rows;      /* of block_row_t */
    GArray *lines;     /* of size_t: the lines of the paste that it occupies */
    int column[MAX_MEANINGS];
    const char *start;  /* in the paste */
    bool is_framed;     /* it has bars or a rule, so it cannot be prose with commas */
    bool is_transposed; /* its names ran down the side */
} sheet_t;

/* Returns an array of sheet_t pointers, which owns them. Lines that are claimed are skipped. */
GPtrArray *sheets_find(const paste_t *paste, const sheet_kind_t *kind, const bool *is_claimed);

/* Marks a table's lines as taken, so that other readers skip them. */
void sheet_claim(const sheet_t *table, bool *is_taken);

static inline const block_row_t *sheet_row(const sheet_t *table, size_t row)
{
    return &g_array_index(table->rows, block_row_t, row);
}

/* Returns a cell by the meaning of its column, or "" if the table has no such column. */
const char *sheet_text(const sheet_t *table, size_t row, int meaning);

/* Its number, or NAN. A size is in bytes, whether the cell or the column's name has the unit. */
double sheet_number(const sheet_t *table, size_t row, int meaning);

/* The number that begins a text, with a size such as "44 MB" in bytes. NAN when there is none. */
double leading_number(const char *text);

/* Whether a column's name is one of those in a list such as sheet_kind_t has. */
bool column_name_is(const char *name, const char *list);

#endif
