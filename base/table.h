/*
 * Building a table. It is read with the functions of walsim.h, from walsim_rows to walsim_cell.
 *
 * Rows are filled cell by cell, and a column comes into being with its first cell:
 *
 *     walsim_table_t table = {0};
 *     table_add_row(&table);
 *     table_put(&table, "tps", cell_number(tps));
 *
 * None of these calls fails. A table remembers that it ran out of memory, and whoever hands it on
 * or prints it reports that.
 */
#ifndef WALSIM_BASE_TABLE_H
#define WALSIM_BASE_TABLE_H

#include "base/cell.h"
#include "base/pool.h"

typedef struct {
    const char *name;
    walsim_cell_t *cells; /* one for each row */
} column_t;

/* Starts out as {0}. An answer is a table that has further, named ones behind it. */
struct walsim_answer {
    const char *name;
    walsim_table_t *next;

    column_t *columns;
    size_t column_count;
    size_t row_count;
    size_t row_capacity;
    pool_t names;
    pool_t texts;
    bool out_of_memory;
};

void table_add_row(walsim_table_t *table);

/* Sets a cell of the last row. Before the first row, it only adds the column. */
void table_put(walsim_table_t *table, const char *name, cell_t cell);

/* Copies all the cells of another table's row into the last row. */
void table_put_row(walsim_table_t *table, const walsim_table_t *from, size_t row);

void table_drop_column(walsim_table_t *table, const char *name);

/* Drops all the rows, and keeps the columns. */
void table_clear(walsim_table_t *table);

/* The answer's table of this name, which is added if need be. `name` is a constant. */
walsim_table_t *table_named(walsim_answer_t *answer, const char *name);

/* Whether it, and every table behind it, had the memory that it needed. */
bool table_is_whole(const walsim_table_t *table);

/* Frees the tables behind it too. */
void table_free(walsim_table_t *table);

static inline cell_t cell_at(const walsim_table_t *table, size_t row, const char *column)
{
    return cell_of(walsim_cell(table, row, column));
}

/* The text of a cell, or "". */
static inline const char *text_at(const walsim_table_t *table, size_t row, const char *column)
{
    return walsim_cell(table, row, column).text;
}

static inline bool flag_at(const walsim_table_t *table, size_t row, const char *column)
{
    return walsim_number(table, row, column) == 1;
}

#endif
