/*
 * Finds a table in a paste, which is then called a sheet. A reader says what its
 * columns may be called, and gets rows of cells, however they were printed: by psql in any of its
 * formats, as Markdown, CSV or JSON, in columns or as name=value, with the names across the top or
 * down the side, in any order, quoted in a mail or in a comment.
 */
#ifndef WALSIM_FORMATS_TABLE_SHEET_H
#define WALSIM_FORMATS_TABLE_SHEET_H

#include "formats/table/block.h"

enum {
    MOST_MEANINGS = 8
};

/* How well a row without a header speaks for itself. */
typedef enum {
    BARE_NO_ROW,
    BARE_POSSIBLE, /* among others that are certain */
    BARE_CERTAIN,
} bare_row_t;

typedef struct {
    const char *hints; /* lower-case words between bars, of which such a table holds at least one */
    /*
     * For each meaning, the names that its column may have, best first and between bars. They are
     * in lower case with _ between words, * stands for anything, and a leading ! rules names out.
     */
    const char *columns[MOST_MEANINGS];
    size_t required;                          /* the first so many of them */
    bare_row_t (*judge)(const block_row_t *); /* NULL if the table needs a header */
} sheet_kind_t;

typedef struct {
    table_row_t names; /* without cells if the table has no header */
    GArray *rows;      /* of block_row_t */
    GArray *lines;     /* of size_t: those of the paste that it takes */
    int column[MOST_MEANINGS];
    const char *start; /* in the paste */
    bool is_framed;    /* by bars or a rule, so that it is no prose with commas in it */
    bool is_turned;    /* its names stood down the side */
} sheet_t;

/* An array of sheet_t pointers, which frees them. Lines that are claimed are passed over. */
GPtrArray *sheets_find(const paste_t *paste, const sheet_kind_t *kind, const bool *is_claimed);

/* Marks a table's lines, once its reader has accepted it. */
void sheet_claim(const sheet_t *table, bool *is_taken);

static inline const block_row_t *sheet_row(const sheet_t *table, size_t row)
{
    return &g_array_index(table->rows, block_row_t, row);
}

/* A cell by the meaning of its column. It is "" if the table lacks that. */
const char *sheet_text(const sheet_t *table, size_t row, int meaning);

/* Its number, or NAN. A size is in bytes, whether the cell or the column's name has the unit. */
double sheet_number(const sheet_t *table, size_t row, int meaning);

/* The number that begins a text, with a size such as "44 MB" in bytes. NAN when there is none. */
double leading_number(const char *text);

/* Whether a column's name is one of those in a list such as sheet_kind_t has. */
bool column_name_is(const char *name, const char *list);

#endif
