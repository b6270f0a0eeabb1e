/* How programs read an answer's rows. */
#include "api/answer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/c_locale.h"

size_t walsim_rows(const walsim_answer_t *answer)
{
    return answer != NULL ? answer->table.row_count : 0;
}

const char *walsim_column(const walsim_answer_t *answer, size_t index)
{
    return answer != NULL && index < answer->table.column_count ? answer->table.columns[index].name
                                                                : NULL;
}

static cell_t cell_at(const answer_t *answer, size_t row, const char *name)
{
    for (size_t i = 0; name != NULL && row < walsim_rows(answer) && i < answer->table.column_count;
         i++)
        if (strcmp(answer->table.columns[i].name, name) == 0)
            return answer->table.columns[i].cells[row];
    return cell_text(NULL);
}

double walsim_number(const walsim_answer_t *answer, size_t row, const char *column)
{
    const cell_t cell = cell_at(answer, row, column);
    const bool is_choice =
        cell.kind == CELL_SETTING && setting((setting_id_t)cell.detail)->type == TYPE_CHOICE;

    return cell.kind == CELL_EMPTY || cell.kind == CELL_TEXT || cell.kind == CELL_RANGE || is_choice
               ? NAN
               : cell.value;
}

size_t walsim_text(const walsim_answer_t *answer, size_t row, const char *column, char *buffer,
                   size_t size)
{
    const cell_t cell = cell_at(answer, row, column);
    const locale_t before = c_locale_enter();
    const spelling_t spelling = cell_for_programs(cell);

    c_locale_leave(before);
    return (size_t)snprintf(buffer, buffer != NULL ? size : 0, "%s",
                            cell.kind == CELL_TEXT ? cell.text : spelling.text);
}
