/*
 * Draws samples: plausible servers, each with its own values for the uncertain costs and for the
 * settings that were given as ranges.
 *
 * A cost is log-normal, following its prior or a fit's posterior. A cost that the user gave is
 * taken as known. Without a fit, costs are independent except for two shared factors: all CPU work
 * is divided by core_speed, and a cost may be declared to move with another (settings.h).
 *
 * Each block of samples is a Latin hypercube: every setting takes one value from each of
 * SAMPLE_BLOCK equally likely strata. The samples depend on no seed, and the nth sample of any two
 * scenarios is the same server, so a gain always compares like with like.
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

/* Whether the scenario has this fitted value, even if its machine or workload has another name. */
bool has_value_of(const scenario_t *scenario, const fitted_cost_t *cost);

/* The range that the user gave, or a cost's 90% interval. `high` is 0 for a known setting. */
range_t plausible_range(const uncertainty_t *fit, const scenario_t *scenario, setting_id_t id);

/* Replaces the lower triangle of a covariance, row by row, with its Cholesky factor. */
void cholesky(double *matrix, size_t n);

#endif
