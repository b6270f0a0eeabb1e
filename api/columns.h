/* The cells and columns that answers have in common, so that every goal spells them alike. */
#ifndef WALSIM_API_COLUMNS_H
#define WALSIM_API_COLUMNS_H

#include "base/table.h"
#include "scenario/layer.h"
#include "scenario/setting_list.h"
#include "sim/advice/decision.h"
#include "sim/stats/sensitivity.h"
#include "sim/study/result.h"

/* A setting's value, in base units. NAN makes an empty cell. */
cell_t cell_value(setting_id_t id, double value);

/* A scenario's value for a setting, which may be its machine, its workload or a range. */
cell_t cell_setting(const scenario_t *scenario, setting_id_t id);

/* The value that a layer assigns. NULL makes an empty cell. */
cell_t cell_assignment(const assignment_t *assignment);

/* Whether it is the machine, the workload, the clients or the locks, which every result names. */
bool setting_is_basic(setting_id_t id);

/* Whether a setting is one that a result names. */
bool identifies(const scenario_t *scenario, setting_id_t id);

/* Puts these settings. `settings` may be NULL. */
void put_settings(walsim_table_t *table, const scenario_t *scenario,
                  const setting_list_t *settings);

/* Puts the settings `first`, which may be NULL, and then all others that identify the scenario. */
void put_scenario(walsim_table_t *table, const scenario_t *scenario, const setting_list_t *first);

/* Puts every column of a result. */
void put_result(walsim_table_t *table, const result_t *result);

/* Puts a gain and its range. */
void put_gain(walsim_table_t *table, gain_t gain);

/* Puts what the rule of advice goes by: the expected gain, and the chance that a change pays. */
void put_expectation(walsim_table_t *table, gain_t gain);

/* Puts the share by which a change lowers the 99th percentile of latency, under a rate. */
void put_latency_gain(walsim_table_t *table, const scenario_t *patch, const result_t *before,
                      const result_t *after);

/* Puts what a gain rests on, and the unknowns that it depends on. */
void put_basis(walsim_table_t *table, const sensitivity_t *sensitivity);

/* Puts the name of the setting whose range decides the answer. */
void put_decided_by(walsim_table_t *table, const deciding_range_t *deciding);

/* Such as "WALInsert 63%, WALWrite 12%": at most `most` waits of the server, the largest first. */
spelling_t main_waits(const double metric[METRIC_COUNT], int most);

/* Adds a row to a table of waits for each wait event that occurs. `row` says whose they are. */
void put_waits(walsim_table_t *waits, size_t row, const result_t *result);

#endif
