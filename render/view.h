/*
 * A view is a table for people, made from some of the cells of an answer. The name of each of its
 * columns is the heading. A name that begins with # is not shown, and neither is a column that has
 * nothing in it.
 */
#ifndef WALSIM_RENDER_VIEW_H
#define WALSIM_RENDER_VIEW_H

#include "base/failure.h"
#include "base/table.h"
#include "render/prose.h"

#define RANGE_HEADING "90% range"

/* A column of an answer, and the heading under which people see it. A list ends with {0}. */
typedef struct {
    const char *column;
    const char *heading;
} shown_t;

/* These put cells of one row of `from` into the last row of the view. */
void view_put(walsim_table_t *view, const walsim_table_t *from, size_t row, const shown_t *shown);

/* The columns in a list of names, which has spaces between them, under those names. */
void view_put_named(walsim_table_t *view, const walsim_table_t *from, size_t row,
                    const char *names);

/* The same, but only those of them whose cells are not all the same. */
void view_put_varying(walsim_table_t *view, const walsim_table_t *from, size_t row,
                      const char *names);

/* The columns `column`_low and `column`_high as one cell, such as "+9% to +47%". */
void view_put_range(walsim_table_t *view, const char *heading, const walsim_table_t *from,
                    size_t row, const char *column);

/* A bar that fills this share of so many characters. */
void view_put_bar(walsim_table_t *view, const output_t *out, double share, int width);

/* Drops a column if the view is too wide for a mail. */
void view_drop_if_wide(walsim_table_t *view, const char *heading);

/* These print a view, and free it. The second puts a blank line before it, unless it is empty. */
bool print_view(const output_t *out, walsim_table_t *view, failure_t *failure);
bool print_view_apart(const output_t *out, walsim_table_t *view, failure_t *failure);

/* Prints some columns of all the rows of a table. */
bool print_columns(const output_t *out, const walsim_table_t *from, const shown_t *shown,
                   failure_t *failure);

/* Some rows that follow each other. */
typedef struct {
    size_t first;
    size_t end;
} rows_range_t;

/* Those whose column "row" has this value. Such a column never falls. */
rows_range_t rows_of(const walsim_table_t *table, size_t row);

/* The greatest number of a column, or 0. */
double greatest_of(const walsim_table_t *table, rows_range_t rows, const char *column);

/* The first of the rows in which a flag is true, or `rows.end`. */
size_t first_with(const walsim_table_t *table, rows_range_t rows, const char *flag);

static inline rows_range_t all_rows(const walsim_table_t *table)
{
    return (rows_range_t){0, walsim_rows(table)};
}

static inline spelling_t spell_at(const walsim_table_t *table, size_t row, const char *column)
{
    return cell_for_people(cell_at(table, row, column));
}

/* A text of the answer's table "summary". */
static inline const char *summary_text(const walsim_answer_t *answer, const char *column)
{
    return text_at(walsim_table(answer, "summary"), 0, column);
}

/* layout.c: writes a view, and leaves errors in the stream. Returns false without memory. */
bool write_view(const walsim_table_t *view, format_t format, FILE *stream);

/* Its width in plain text, before any wrapping. */
size_t view_width(const walsim_table_t *view);

/* The heading of a column as it is shown, or NULL if the column is not. */
const char *view_heading(const walsim_table_t *view, size_t index);

#endif
