#include "api/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

/* Without memory it is "", so that the table can be worked on until printing it fails. */
static const char *keep(output_table_t *table, const char *text)
{
    if (text == NULL)
        return NULL;
    const char *copy = pool_copy(&table->strings, text);
    table->out_of_memory |= copy == NULL;
    return copy != NULL ? copy : "";
}

static bool make_room_for_row(output_table_t *table)
{
    if (table->row_count < table->row_capacity)
        return true;
    const size_t capacity = table->row_capacity > 0 ? 2 * table->row_capacity : FIRST_CAPACITY;
    for (size_t i = 0; i < table->column_count; i++) {
        cell_t *cells = realloc(table->columns[i].cells, capacity * sizeof *cells);
        if (cells == NULL)
            return false;
        table->columns[i].cells = cells;
    }
    table->row_capacity = capacity;
    return true;
}

void table_add_row(output_table_t *table)
{
    if (!make_room_for_row(table)) {
        table->out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < table->column_count; i++)
        table->columns[i].cells[table->row_count] = (cell_t){0};
    table->row_count++;
}

static bool is_column(const column_t *column, const char *name, const char *heading)
{
    if (name != NULL)
        return column->name != NULL && strcmp(column->name, name) == 0;
    return column->name == NULL && column->heading != NULL && strcmp(column->heading, heading) == 0;
}

/* NULL without memory. */
static column_t *find_or_add_column(output_table_t *table, const char *name, const char *heading)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (is_column(&table->columns[i], name, heading))
            return &table->columns[i];

    column_t *columns = realloc(table->columns, (table->column_count + 1) * sizeof *columns);
    if (columns == NULL)
        return NULL;
    table->columns = columns;
    cell_t *cells = calloc(table->row_capacity + 1, sizeof *cells);
    if (cells == NULL)
        return NULL;

    const size_t at = table->column_count++;
    columns[at] = (column_t){.name = keep(table, name), .cells = cells};
    return &columns[at];
}

void table_put(output_table_t *table, const char *name, const char *heading, cell_t cell)
{
    if (table->out_of_memory || (name == NULL && heading == NULL))
        return;
    column_t *column = find_or_add_column(table, name, heading);
    if (column == NULL) {
        table->out_of_memory = true;
        return;
    }
    if (column->heading == NULL)
        column->heading = keep(table, heading);
    if (table->row_count > 0) {
        const char *above = table->row_count > 1 ? column->cells[table->row_count - 2].text : NULL;

        cell.text = above != NULL && cell.text != NULL && strcmp(above, cell.text) == 0
                        ? above
                        : keep(table, cell.text);
        column->cells[table->row_count - 1] = cell;
    }
}

void table_scale_bars(output_table_t *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        cell_t *cells = table->columns[i].cells;
        double longest = 0;
        for (size_t row = 0; row < table->row_count; row++)
            if (cells[row].kind == CELL_BAR && cells[row].value > longest)
                longest = cells[row].value;
        for (size_t row = 0; row < table->row_count && longest > 0; row++)
            if (cells[row].kind == CELL_BAR)
                cells[row].value /= longest;
    }
}

void table_free(output_table_t *table)
{
    for (size_t i = 0; i < table->column_count; i++)
        free(table->columns[i].cells);
    free(table->columns);
    pool_free(&table->strings);
    *table = (output_table_t){0};
}
