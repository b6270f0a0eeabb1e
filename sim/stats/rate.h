/*
 * Applies an offered rate (--rate) to the results.
 *
 * A server delivers the offered rate or its capacity, whichever is less. Its capacity is its TPS
 * "flat out", that is, with no rate and every client always busy. So the statistical model deals
 * only with capacity: each scenario is also simulated flat out, and the rate caps every draw at the
 * end. The simulation with the rate supplies the latency, the waits and the bottleneck.
 */
#ifndef WALSIM_SIM_STATS_RATE_H
#define WALSIM_SIM_STATS_RATE_H

#include "sim/stats/ensemble.h"

scenario_t without_rate(const scenario_t *scenario);

/* Finds the ensemble's row for the scenario without its rate. */
const subject_t *find_flat_out(const ensemble_t *ensemble, const scenario_t *scenario);

/* Whether neither side keeps up with a rate, so that the gain is the one between their capacities.
 */
bool gain_is_flat_out(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

/*
 * Sets the headroom of a result under a rate. Near capacity, a simulation ends long before the
 * queues have filled. So an overloaded server gets the flat-out result instead, with the backlog
 * added to its latency.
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
    double least;  /* a measured lower bound on the base's capacity */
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
