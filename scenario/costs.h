/* The costs that a fit may change: the settings that have a prior, each for one owner. */
#ifndef WALSIM_SCENARIO_COSTS_H
#define WALSIM_SCENARIO_COSTS_H

#include "scenario/scenario.h"

/* The fit moves a cost by its score: how many prior deviations its logarithm lies from `start`. */
typedef struct {
    setting_id_t id;
    const char *owner; /* the machine or the workload whose rows share it */
    double start;
} cost_t;

static inline bool setting_is_cost(setting_id_t id)
{
    return setting(id)->prior > 1;
}

/* Whether it describes a disk, the network or a standby, and so not the processor. */
bool setting_is_of_device(setting_id_t id);

/* The standard deviation of a cost's logarithm before any fit. */
double cost_prior_deviation(setting_id_t id);

/* The scenario's workload for a workload's setting, and otherwise its machine. */
const char *setting_owner(const scenario_t *scenario, setting_id_t id);

/* Whether the user gave a setting, rather than a preset or the defaults. */
static inline bool setting_is_given(const scenario_t *scenario, setting_id_t id)
{
    return scenario->origin[id] >= ORIGIN_FILE;
}

/* Whether a setting is a cost that the scenario uses, and that the user has left open. */
bool cost_is_open(const scenario_t *scenario, setting_id_t id);

/* Whether it is open, and not one that is held at its value in every fit. */
static inline bool cost_can_move(const scenario_t *scenario, setting_id_t id)
{
    return cost_is_open(scenario, id) && !setting(id)->held;
}

bool cost_applies(const cost_t *cost, const scenario_t *scenario);

/* `value` times e to the `shift`, kept within the setting's limits. */
double cost_shifted(setting_id_t id, double value, double shift);

double cost_value(const cost_t *cost, double score);

/* The scores at the setting's limits. */
double cost_lowest_score(const cost_t *cost);
double cost_highest_score(const cost_t *cost);

/* A cost to a few significant digits of the unit that it is written in. */
double cost_rounded(setting_id_t id, double value, int digits);

#endif
