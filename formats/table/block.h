/*
 * A block is a stretch of a paste's lines that are cut into cells in one way. It does not yet know
 * which of its rows, if any, is a header.
 */
#ifndef WALSIM_FORMATS_TABLE_BLOCK_H
#define WALSIM_FORMATS_TABLE_BLOCK_H

#include "formats/paste.h"
#include "formats/table/cut.h"

/* In the order in which they are tried. */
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
    bool after_gap; /* an empty line, or the heading of a record */
} block_row_t;

/* Where a block may lie. */
typedef struct {
    const paste_t *paste;
    const bool *is_taken; /* for each line: it belongs to another table */
    size_t first_line;
} block_bounds_t;

/* An array of block_row_t, which frees its rows. */
GArray *block_new(void);

/* The block that a line lies in. */
GArray *block_around(block_bounds_t bounds, size_t line, layout_t layout);

/* The rows of that line alone, which are none if it is not laid out in that way. */
GArray *block_of_line(const paste_t *paste, size_t line, layout_t layout);

/* json.c: the block of a JSON document that begins in this line, or NULL. Gives its last line. */
GArray *block_of_json(const paste_t *paste, size_t line, size_t *last_line);

/* Puts each word of a row that blanks separate into the column that it stands nearest to. */
void block_align(const paste_t *paste, const block_row_t *header, block_row_t *row);

static inline bool layout_is_of_blanks(layout_t layout)
{
    return layout == LAYOUT_COLUMNS || layout == LAYOUT_WORDS;
}

#endif
