/*
 * The posterior distribution of the real server's log TPS, represented by Monte Carlo draws. Each
 * draw adds up the simulated effect on one sample, the remaining simulation noise, and the
 * discrepancy. With a fit, the draws are then conditioned on the measured runs.
 */
#ifndef WALSIM_SIM_STATS_POSTERIOR_H
#define WALSIM_SIM_STATS_POSTERIOR_H

#include "sim/stats/effect.h"

enum {
    DRAWS = 1024,
    MOST_JOINT = 33 /* scenarios that can be drawn together */
};

/* Equally likely values of one quantity. Among several drawn jointly, the nth go together. */
typedef struct {
    double at[DRAWS];
} draws_t;

double draws_mean(const draws_t *draws);
double draws_covariance(const draws_t *a, const draws_t *b);

/* The ends of the central interval that holds this share of the draws. */
void draws_interval(draws_t draws, double share, double *low, double *high);

/* The real gain of a patch over its base, in log TPS. The ensemble must have been asked for it. */
draws_t posterior_gain(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

/* The same for several patches together, in an array that the caller frees. NULL without memory. */
draws_t *posterior_gains(const ensemble_t *ensemble, const scenario_t *base,
                         const scenario_t *patches, size_t count);

/* The point estimate of the gain, from the centres alone. NAN if a side measured nothing. */
double posterior_centre(const ensemble_t *ensemble, const scenario_t *base,
                        const scenario_t *patch);

/*
 * The level is the real log TPS less the centre's. This needs a fit, and a scenario with no rate.
 */
effect_t posterior_level(const ensemble_t *ensemble, const scenario_t *scenario);

/* Draws a level, adding the discrepancy. */
draws_t level_draws(const ensemble_t *ensemble, const effect_t *level);

#endif
