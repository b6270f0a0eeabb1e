/*
 * Under a rate, a server delivers that rate or its capacity, whichever is less. So the statistical
 * model is about capacity alone: each scenario is also simulated flat out, and the rate is applied
 * to every draw at the end. The scenario with its rate supplies latency, waits and the bottleneck.
 */
#ifndef WALSIM_SIM_STATS_RATE_H
#define WALSIM_SIM_STATS_RATE_H

#include "sim/stats/ensemble.h"

scenario_t without_rate(const scenario_t *scenario);

/* The row of a scenario's flat-out form. */
const subject_t *find_flat_out(const ensemble_t *ensemble, const scenario_t *scenario);

/* Whether neither side keeps up with a rate, so that the gain is the one between their capacities.
 */
bool gain_is_flat_out(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

/*
 * Gives the result under a rate its headroom. Near capacity a simulation ends long before the
 * queues have filled. So if the server is overloaded, the result is that flat out, with a backlog.
 */
result_t result_with_capacity(const scenario_t *scenario, result_t result,
                              const result_t *flat_out);

/* The two sides of a gain, in log TPS. */
typedef struct {
    const scenario_t *base;
    const scenario_t *patch;
    double before; /* the capacity of the base, with the likeliest costs */
    double after;  /* and that of the patch */
    double gain;   /* flat out, with the likeliest costs */
    double least;  /* that the real base's capacity is known to be */
} rated_pair_t;

rated_pair_t rated_pair(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch,
                        double gain);

/*
 * The gain in delivered TPS on a server whose capacity is `level` above the likeliest, and which
 * gains `gain` flat out. A rate that is a range is taken at `quantile`.
 */
double rated_gain(const rated_pair_t *pair, double level, double gain, double quantile);

/* Widens a result's interval to what a server with that interval of capacity would deliver. */
result_t rated_result(const scenario_t *scenario, result_t result, const result_t *capacity);

#endif
