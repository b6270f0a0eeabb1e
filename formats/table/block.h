/*
 * A block is a run of consecutive lines of a paste that split into cells in the same way. It is the
 * step before a sheet (sheet.h): we do not know yet which row, if any, is the header.
 */
#ifndef WALSIM_FORMATS_TABLE_BLOCK_H
#define WALSIM_FORMATS_TABLE_BLOCK_H

#include "formats/paste.h"
#include "formats/table/cut.h"

/* The ways in which a line can be split into cells, in the order in which they are tried. */
typedef enum {
    LAYOUT_BARS, /* psql's aligned, boxed, unaligned and expanded forms, and Markdown */
    LAYOUT_TABS,
    LAYOUT_SEMICOLONS,
    LAYOUT_COMMAS,
    LAYOUT_PAIRS,   /* name=value or name: value, each of which is a row of two cells */
    LAYOUT_COLUMNS, /* two or more blanks between cells */
    LAYOUT_WORDS,
    LAYOUT_JSON, /* each member is a row of two cells */
} layout_t;

typedef struct {
    table_row_t cut;
    layout_t layout;
    size_t first_line; /* as indices into the paste's lines */
    size_t last_line;
    bool after_rule;
    bool after_gap; /* it follows an empty line, or the heading of a record */
} block_row_t;

/* Where a block may lie. */
typedef struct {
    const paste_t *paste;
    const bool *is_taken; /* for each line, whether it belongs to another table */
    size_t first_line;
} block_bounds_t;

/* An array of block_row_t, which frees its rows. */
GArray *block_new(void);

/* Returns the block that contains a line. */
GArray *block_around(block_bounds_t bounds, size_t line, layout_t layout);

/* Returns the rows of just one line. There are none if it does not have this layout. */
GArray *block_of_line(const paste_t *paste, size_t line, layout_t layout);

/*
 * Returns the block of a JSON document that begins in this line, or NULL, and sets `last_line` to
 * where it ends (json.c).
 */
GArray *block_of_json(const paste_t *paste, size_t line, size_t *last_line);

/* For a row that is separated by blanks, assigns each word to the nearest column of the header. */
void block_align(const paste_t *paste, const block_row_t *header, block_row_t *row);

static inline bool layout_is_of_blanks(layout_t layout)
{
    return layout == LAYOUT_COLUMNS || layout == LAYOUT_WORDS;
}

#endif
