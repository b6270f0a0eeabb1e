#include "api/columns.h"

#include "sim/stats/basis.h"

/*
 * The row must give the same result again, so it has all that the user gave. A fit has dozens of
 * costs, which its file records better than a row would. Of those, the flush time is the one that
 * every reader asks for.
 */
bool identifies(const scenario_t *scenario, setting_id_t id)
{
    if (id == SETTING_MACHINE || id == SETTING_WORKLOAD || id == SETTING_CLIENTS ||
        id == SETTING_LOCKS)
        return true;
    return scenario->origin[id] >= ORIGIN_FILE &&
           (!scenario->is_fitted[id] || id == SETTING_FLUSH_TIME);
}

void put_settings(output_table_t *table, const scenario_t *scenario, const setting_list_t *shown)
{
    for (size_t i = 0; shown != NULL && i < shown->count; i++) {
        const char *name = setting(shown->ids[i])->name;
        table_put(table, name, name, cell_setting(scenario, shown->ids[i]));
    }
}

void put_scenario(output_table_t *table, const scenario_t *scenario, const setting_list_t *shown)
{
    put_settings(table, scenario, shown);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(scenario, id) && !setting_list_has(shown, id))
            table_put(table, setting(id)->name, NULL, cell_setting(scenario, id));
}

void put_result(output_table_t *table, const result_t *result)
{
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        table_put(table, metric_name(metric), NULL, cell_number(result->metric[metric]));
        if (metric == METRIC_TPS) {
            table_put(table, "tps_low", NULL, cell_number(result->tps_low));
            table_put(table, "tps_high", NULL, cell_number(result->tps_high));
        }
    }
    table_put(table, "bottleneck", NULL, cell_text(cause_name(result->bottleneck)));
    table_put(table, "replications", NULL, cell_exact(result->replications));
    table_put(table, "simulated_seconds", NULL, cell_number(result->simulated_seconds));
    table_put(table, "basis", NULL, cell_text(basis_name(result->basis)));
    table_put(table, "headroom", NULL, cell_number(result->headroom));
}
