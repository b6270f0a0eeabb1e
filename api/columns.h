/* The columns that results have in common, so that every command spells them alike. */
#ifndef WALSIM_API_COLUMNS_H
#define WALSIM_API_COLUMNS_H

#include "api/table.h"
#include "scenario/setting_list.h"
#include "sim/study/result.h"

/* Whether a setting is one that a result names. */
bool identifies(const scenario_t *scenario, setting_id_t id);

/* Puts these settings, for people and for programs. */
void put_settings(output_table_t *table, const scenario_t *scenario, const setting_list_t *shown);

/*
 * Puts the settings that tell a scenario from others: those `shown`, which people see too and which
 * may be NULL; then for programs the machine, the workload, clients, locks and all that was given.
 */
void put_scenario(output_table_t *table, const scenario_t *scenario, const setting_list_t *shown);

/* Puts every column of a result for programs, and none for people. */
void put_result(output_table_t *table, const result_t *result);

#endif
