#include "base/table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/c_locale.h"

enum {
    FIRST_CAPACITY = 16
};

static const walsim_cell_t empty = {WALSIM_CELL_EMPTY, NAN, ""};

/* Without memory the copy is "", so that the table can be worked on until that is reported. */
static const char *keep(walsim_table_t *table, pool_t *pool, const char *text)
{
    const char *copy = *text != '\0' ? pool_copy(pool, text) : "";

    table->out_of_memory |= copy == NULL;
    return copy != NULL ? copy : "";
}

static bool make_room_for_row(walsim_table_t *table)
{
    if (table->row_count < table->row_capacity)
        return true;

    const size_t capacity = table->row_capacity > 0 ? 2 * table->row_capacity : FIRST_CAPACITY;
    for (size_t i = 0; i < table->column_count; i++) {
        walsim_cell_t *cells = realloc(table->columns[i].cells, capacity * sizeof *cells);
        if (cells == NULL)
            return false;
        table->columns[i].cells = cells;
    }
    table->row_capacity = capacity;
    return true;
}

void table_add_row(walsim_table_t *table)
{
    if (!make_room_for_row(table)) {
        table->out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < table->column_count; i++)
        table->columns[i].cells[table->row_count] = empty;
    table->row_count++;
}

static column_t *find_column(const walsim_table_t *table, const char *name)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, name) == 0)
            return &table->columns[i];
    return NULL;
}

/* NULL without memory. */
static column_t *add_column(walsim_table_t *table, const char *name)
{
    column_t *columns = realloc(table->columns, (table->column_count + 1) * sizeof *columns);
    if (columns == NULL)
        return NULL;
    table->columns = columns;

    walsim_cell_t *cells = calloc(table->row_capacity + 1, sizeof *cells);
    if (cells == NULL)
        return NULL;
    for (size_t row = 0; row < table->row_count; row++)
        cells[row] = empty;
    columns[table->column_count] = (column_t){keep(table, &table->names, name), cells};
    return &columns[table->column_count++];
}

void table_put(walsim_table_t *table, const char *name, cell_t cell)
{
    column_t *column = find_column(table, name);

    if (column == NULL && !table->out_of_memory)
        column = add_column(table, name);
    table->out_of_memory |= column == NULL;
    if (table->out_of_memory || table->row_count == 0)
        return;

    /* Most texts repeat the one above them, and then share its copy. */
    walsim_cell_t *stored = &column->cells[table->row_count - 1];
    const char *text = cell.kind == WALSIM_CELL_TEXT ? cell.text : cell.spelled;
    const char *above = table->row_count > 1 ? stored[-1].text : "";
    *stored = (walsim_cell_t){cell.kind, cell.kind != WALSIM_CELL_EMPTY ? cell.value : NAN,
                              strcmp(above, text) == 0 ? above : keep(table, &table->texts, text)};
}

void table_put_row(walsim_table_t *table, const walsim_table_t *from, size_t row)
{
    table->out_of_memory |= from->out_of_memory;
    for (size_t i = 0; i < from->column_count && row < from->row_count; i++)
        table_put(table, from->columns[i].name, cell_of(from->columns[i].cells[row]));
}

void table_drop_column(walsim_table_t *table, const char *name)
{
    column_t *column = find_column(table, name);

    if (column == NULL)
        return;
    free(column->cells);
    table->column_count--;
    memmove(column, column + 1,
            (table->column_count - (size_t)(column - table->columns)) * sizeof *column);
}

void table_clear(walsim_table_t *table)
{
    pool_free(&table->texts);
    table->row_count = 0;
}

/* Without memory it returns the answer itself, which then takes no more cells. */
walsim_table_t *table_named(walsim_answer_t *answer, const char *name)
{
    walsim_table_t **link = &answer->next;

    while (*link != NULL && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    if (*link == NULL && (*link = malloc(sizeof **link)) != NULL)
        **link = (walsim_table_t){.name = name};
    answer->out_of_memory |= *link == NULL;
    return *link != NULL ? *link : answer;
}

bool table_is_whole(const walsim_table_t *table)
{
    for (; table != NULL; table = table->next)
        if (table->out_of_memory)
            return false;
    return true;
}

static void free_cells(walsim_table_t *table)
{
    for (size_t i = 0; i < table->column_count; i++)
        free(table->columns[i].cells);
    free(table->columns);
    pool_free(&table->names);
    pool_free(&table->texts);
}

void table_free(walsim_table_t *table)
{
    for (walsim_table_t *named = table->next, *next = NULL; named != NULL; named = next) {
        next = named->next;
        free_cells(named);
        free(named);
    }
    free_cells(table);
    *table = (walsim_table_t){0};
}

void walsim_answer_free(walsim_answer_t *answer)
{
    if (answer != NULL)
        table_free(answer);
    free(answer);
}

const walsim_table_t *walsim_table(const walsim_answer_t *answer, const char *name)
{
    const walsim_table_t *table = answer != NULL && name != NULL ? answer->next : NULL;

    while (table != NULL && strcmp(table->name, name) != 0)
        table = table->next;
    return table;
}

const char *walsim_table_name(const walsim_answer_t *answer, size_t index)
{
    const walsim_table_t *table = answer != NULL ? answer->next : NULL;

    for (; table != NULL && index > 0; index--)
        table = table->next;
    return table != NULL ? table->name : NULL;
}

size_t walsim_rows(const walsim_table_t *table)
{
    return table != NULL ? table->row_count : 0;
}

const char *walsim_column(const walsim_table_t *table, size_t index)
{
    return table != NULL && index < table->column_count ? table->columns[index].name : NULL;
}

walsim_cell_t walsim_cell(const walsim_table_t *table, size_t row, const char *column)
{
    const column_t *found =
        column != NULL && row < walsim_rows(table) ? find_column(table, column) : NULL;

    return found != NULL ? found->cells[row] : empty;
}

double walsim_number(const walsim_table_t *table, size_t row, const char *column)
{
    return walsim_cell(table, row, column).number;
}

size_t walsim_text(const walsim_table_t *table, size_t row, const char *column, char *buffer,
                   size_t size)
{
    const cell_t cell = cell_at(table, row, column);
    const locale_t before = c_locale_enter();
    const spelling_t spelling = cell_for_programs(cell);

    c_locale_leave(before);
    return (size_t)snprintf(buffer, buffer != NULL ? size : 0, "%s",
                            cell.kind == WALSIM_CELL_TEXT ? cell.text : spelling.text);
}
