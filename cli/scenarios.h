/* The scenarios that a command line asks for: its --scenario files, its settings and its --vary. */
#ifndef WALSIM_CLI_SCENARIOS_H
#define WALSIM_CLI_SCENARIOS_H

#include "cli/command.h"
#include "formats/runs/runs.h"
#include "render/columns.h"

/*
 * The layers of the call, for scenario_resolve: the scenario files in order, then the options. The
 * array has `spare` more places after its `count`. The caller frees it. NULL on failure.
 */
const layer_t **call_layers(const call_t *call, size_t spare, size_t *count, failure_t *failure);

/*
 * Resolves the call's scenario. `extra`, which may be NULL, is one more layer. It ranks by its
 * origin: a row loses to the options, and a layer of ORIGIN_OPTION beats them.
 */
bool call_scenario(const call_t *call, const layer_t *extra, scenario_t *scenario,
                   failure_t *failure);

/* Resolves one row of a runs file. A failure names the row. */
bool call_row(const call_t *call, const runs_t *runs, size_t row, scenario_t *scenario,
              failure_t *failure);

/* The settings that a runs file has columns for, in order. */
setting_list_t runs_settings(const runs_t *runs);

/* Whether an option, a --vary or a scenario file gives the setting. */
bool call_sets(const call_t *call, setting_id_t id);

/* The settings of --vary, in order. */
setting_list_t call_varied(const call_t *call);

/* How many combinations of --vary there are: 1 without any. */
size_t call_combinations(const call_t *call);

/* Resolves one combination. The last --vary changes fastest. */
bool call_combination(const call_t *call, size_t index, scenario_t *scenario, failure_t *failure);

/* Resolves them all, into an array that the caller frees. NULL on failure. */
scenario_t *call_all_combinations(const call_t *call, failure_t *failure);

#endif
