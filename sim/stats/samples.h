/*
 * Samples of what is not known about a server: its costs, and the settings that were given as
 * ranges. A cost is log-normal, by its prior or by a fit's posterior, and one that the user gave
 * stays as it is. Before a fit, costs are independent but for two shared factors: all work in
 * software is divided by core_speed, and a cost may move with another (settings.h).
 *
 * The samples form a Latin hypercube in blocks: within each block, every setting takes one value
 * from each equally likely stratum. They depend on no seed, and the nth sample of two scenarios is
 * the same server, so a gain is always taken between like and like.
 */
#ifndef WALSIM_SIM_STATS_SAMPLES_H
#define WALSIM_SIM_STATS_SAMPLES_H

#include "scenario/uncertainty.h"

enum {
    SAMPLE_BLOCK = 8
};

/* `fit` is empty if there is none. With `only_ranges`, the costs keep their values. */
scenario_t sample_scenario(const uncertainty_t *fit, const scenario_t *scenario, bool only_ranges,
                           int sample);

/* The fit's entry for a cost, even if the scenario overrides it; or NULL. */
const fitted_cost_t *find_fitted(const uncertainty_t *fit, const scenario_t *scenario,
                                 setting_id_t id);

/* A cost is the fit's while it has the fit's value. Its owner may go by another name. */
bool has_value_of(const scenario_t *scenario, const fitted_cost_t *cost);

/* A given range, or where a cost lies nine times in ten. Its `high` is 0 for a known setting. */
range_t plausible_range(const uncertainty_t *fit, const scenario_t *scenario, setting_id_t id);

/* Replaces the lower triangle of a covariance, row by row, with its Cholesky factor. */
void cholesky(double *matrix, size_t n);

#endif
