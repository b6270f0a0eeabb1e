/*
 * A cost is a setting that has a prior, such as the time to move a cache line. It is uncertain, and
 * a fit may change it. Each cost has an owner, which is the machine or the workload that it
 * describes.
 */
#ifndef WALSIM_SCENARIO_COSTS_H
#define WALSIM_SCENARIO_COSTS_H

#include "scenario/scenario.h"

/*
 * A cost as a fit sees it. The fit works with its z-score, called `score` below: the distance of
 * its logarithm from that of `start`, in standard deviations of the prior.
 */
typedef struct {
    setting_id_t id;
    const char *owner; /* the machine or workload; all runs with that owner share the cost */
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

/*
 * Whether a setting is a cost that affects this scenario, and whose value the user has not given.
 */
bool cost_is_open(const scenario_t *scenario, setting_id_t id);

/* Whether a fit may change it: it is open, and not `held` at its value in every fit. */
static inline bool cost_can_move(const scenario_t *scenario, setting_id_t id)
{
    return cost_is_open(scenario, id) && !setting(id)->held;
}

bool cost_applies(const cost_t *cost, const scenario_t *scenario);

/* Returns value * exp(shift), clamped to the setting's limits. */
double cost_shifted(setting_id_t id, double value, double shift);

double cost_value(const cost_t *cost, double score);

/* The scores at the setting's limits. */
double cost_min_z(const cost_t *cost);
double cost_max_z(const cost_t *cost);

/* Rounds a cost to `digits` significant digits, in the unit in which it is written. */
double cost_rounded(setting_id_t id, double value, int digits);

#endif
