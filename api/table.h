/*
 * A table of results.
 *
 * Rows are filled cell by cell, and a column comes into being with its first cell:
 *
 *     output_table_t table = {0};
 *     table_add_row(&table);
 *     table_put(&table, "tps", "TPS", cell_number(tps));
 *
 * A column has a name, for programs (CSV and JSON), and a heading, for people (text and Markdown).
 * Where one is NULL, those formats leave the column out: that is how tables for people stay narrow.
 * A lack of memory is remembered, and reported when the table is printed.
 */
#ifndef WALSIM_API_TABLE_H
#define WALSIM_API_TABLE_H

#include "api/cell.h"
#include "base/pool.h"

typedef struct {
    const char *name;
    const char *heading;
    cell_t *cells; /* one for each row */
} column_t;

/* Starts out as {0}. */
typedef struct {
    bool sparse;    /* for rows of different kinds: JSON leaves out empty cells */
    bool fine_bars; /* of UTF-8 blocks, instead of # */
    column_t *columns;
    size_t column_count;
    size_t row_count;
    size_t row_capacity;
    size_t rows_streamed;
    pool_t strings;
    bool out_of_memory;
} output_table_t;

void table_add_row(output_table_t *table);

/* Sets a cell of the last row; those never set are empty. Before any row, only adds the column. */
void table_put(output_table_t *table, const char *name, const char *heading, cell_t cell);

/* Divides every bar by the longest of its column. */
void table_scale_bars(output_table_t *table);

void table_free(output_table_t *table);

#endif
