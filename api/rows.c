/* An answer as rows, and how programs read them. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/answer.h"
#include "api/columns.h"
#include "base/c_locale.h"

static void put_candidate(answer_t *answer, size_t index, int number)
{
    const recommendation_t *recommendation = &answer->recommendations[index];
    const candidate_t *candidate = &recommendation->candidates[number];
    const scenario_t scenario = candidate_scenario(&answer->scenarios[index], candidate);
    const bool chosen = number == recommendation->chosen;
    output_table_t *table = &answer->table;

    table_add_row(table);
    put_scenario(table, &scenario, &answer->columns);
    put_settings(table, &scenario, &answer->searched);
    put_result(table, &candidate->result);
    table_put(table, "tps_stock", NULL, cell_number(recommendation->stock_tps));
    table_put(table, "gain", NULL, cell_gain(candidate->gain));
    table_put(table, "chance_near_best", NULL, cell_share(candidate->near_best));
    table_put(table, "tied", NULL, cell_flag(candidate->tied));
    table_put(table, "recommended", NULL, cell_flag(chosen));
    table_put(table, "advice", NULL, cell_text(chosen ? recommendation->advice : NULL));
}

static void put_what_if(output_table_t *table, const scenario_t *scenario,
                        const explanation_t *explanation, const what_if_t *what_if)
{
    table_add_row(table);
    table_put(table, "what_if", NULL, cell_text(what_if->label.text));
    table_put(table, "takes", NULL, cell_text(effort_name(what_if->effort)));
    table_put(table, "gain", NULL, cell_gain(what_if->gain));
    table_put(table, "gain_low", NULL, cell_gain(what_if->gain_low));
    table_put(table, "gain_high", NULL, cell_gain(what_if->gain_high));
    table_put(table, "helps", NULL, cell_flag(what_if_helps(what_if)));
    table_put(table, "caveat", NULL, cell_text(what_if->caveat));
    put_scenario(table, scenario, NULL);
    /* Every row has every setting that any row changes, so that it describes its scenario. */
    for (int i = 0; i < explanation->what_if_count; i++) {
        for (int j = 0; j < explanation->what_ifs[i].change_count; j++) {
            const setting_id_t id = explanation->what_ifs[i].changed[j];
            table_put(table, setting(id)->name, NULL, cell_setting(&what_if->scenario, id));
        }
    }
    put_result(table, &what_if->result);
    table_put(table, "tps_before", NULL, cell_number(explanation->result.metric[METRIC_TPS]));
    table_put(table, "bottleneck_before", NULL,
              cell_text(cause_name(explanation->result.bottleneck)));
}

void answer_put_rows(answer_t *answer, size_t index)
{
    const scenario_t *scenario = &answer->scenarios[index];

    switch (answer->goal) {
    case WALSIM_PREDICT:
        table_add_row(&answer->table);
        put_scenario(&answer->table, scenario, &answer->columns);
        put_result(&answer->table, &answer->results[index]);
        break;
    case WALSIM_RECOMMEND:
        for (int i = 0; i < answer->recommendations[index].count; i++)
            if (answer->all || i == answer->recommendations[index].chosen)
                put_candidate(answer, index, i);
        break;
    case WALSIM_EXPLAIN:
        for (int i = 0; i < answer->explanations[index].what_if_count; i++)
            put_what_if(&answer->table, scenario, &answer->explanations[index],
                        &answer->explanations[index].what_ifs[i]);
        break;
    }
}

size_t walsim_rows(const walsim_answer_t *answer)
{
    return answer->table.row_count;
}

const char *walsim_column(const walsim_answer_t *answer, size_t index)
{
    return index < answer->table.column_count ? answer->table.columns[index].name : NULL;
}

static cell_t cell_at(const answer_t *answer, size_t row, const char *name)
{
    for (size_t i = 0; row < answer->table.row_count && i < answer->table.column_count; i++)
        if (strcmp(answer->table.columns[i].name, name) == 0)
            return answer->table.columns[i].cells[row];
    return cell_text(NULL);
}

double walsim_number(const walsim_answer_t *answer, size_t row, const char *column)
{
    const cell_t cell = cell_at(answer, row, column);
    const bool is_choice =
        cell.kind == CELL_SETTING && setting((setting_id_t)cell.detail)->type == TYPE_CHOICE;

    return cell.kind == CELL_EMPTY || cell.kind == CELL_TEXT || is_choice ? NAN : cell.value;
}

size_t walsim_text(const walsim_answer_t *answer, size_t row, const char *column, char *buffer,
                   size_t size)
{
    const cell_t cell = cell_at(answer, row, column);
    const locale_t before = c_locale_enter();
    const spelling_t spelling = cell_for_programs(cell);

    c_locale_leave(before);
    return (size_t)snprintf(buffer, size, "%s", cell.kind == CELL_TEXT ? cell.text : spelling.text);
}
