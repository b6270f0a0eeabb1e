/*
 * Machines from what other tools say: hwloc on this host, hwloc's XML, lscpu, numactl --hardware
 * and latency matrices. Each becomes a layer of machine settings, and notes on what was assumed.
 *
 * A known processor selects a preset's costs. The caller, who can load presets, finishes the job:
 *
 *     cost_choice_t costs = {.directory = data_directory};
 *     topology_of_host(&layer, &costs, notes, failure);
 *     if (*costs.preset)
 *         topology_borrow_costs(&layer, <the settings of the machine costs.preset>, failure);
 */
#ifndef WALSIM_FORMATS_TOPOLOGY_TOPOLOGY_H
#define WALSIM_FORMATS_TOPOLOGY_TOPOLOGY_H

#include "formats/topology/survey.h"

/* Selects a preset's costs. Pass NULL instead to get only the machine's shape. */
typedef struct {
    const char *directory;         /* in: the data directory, which holds the file cpu-models */
    char preset[SURVEY_NAME_SIZE]; /* out: the machine whose costs suit, or "" */
} cost_choice_t;

/* Appends the settings of the CPUs on which this process may run. */
bool topology_of_host(layer_t *layer, cost_choice_t *costs, notes_t *notes, failure_t *failure);

/*
 * Appends the settings of the first survey, which must exist. Later ones of the same machine fill
 * its gaps. Free the layer even on failure.
 */
bool topology_of_surveys(const surveys_t *surveys, layer_t *layer, cost_choice_t *costs,
                         notes_t *notes, failure_t *failure);

/* Whether a setting counts the machine's parts, such as its sockets. */
bool setting_is_of_shape(setting_id_t id);

/* Appends the preset's machine settings that the layer lacks, except those of its shape. */
bool topology_borrow_costs(layer_t *layer, const layer_t *preset, failure_t *failure);

#endif
