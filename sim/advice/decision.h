/*
 * The decision rule behind all advice. It is not a test of significance. It takes the alternative
 * with the largest expected gain, after charging a fixed cost for making any change, and then
 * reports how likely that choice is to be right.
 */
#ifndef WALSIM_SIM_ADVICE_DECISION_H
#define WALSIM_SIM_ADVICE_DECISION_H

#include "sim/stats/interval.h"
#include "sim/stats/posterior.h"
#include "sim/stats/sensitivity.h"

/* The share of the TPS that makes a rebuild or a restart worthwhile. */
#define COST_OF_CHANGE 0.03
#define TIE_MARGIN 0.02 /* of two changes whose gains are this close, take the smaller change */

/*
 * The effect of a change on a real server's TPS, where 0.1 means 10% more. Every field is NAN if
 * the simulation was too short to measure anything.
 */
typedef struct {
    double value; /* the point estimate, with the likeliest costs */
    double low;   /* low and high bound the 90% interval for a real server */
    double high;
    double expected; /* the geometric mean over the posterior's draws */
    double chance;   /* the probability that the gain exceeds COST_OF_CHANGE */
    double regret;   /* the expected loss from deciding without a benchmark */
} gain_t;

gain_t gain_of(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

/* Returns only the point estimate, `value`. That needs no samples, so it is cheaper. */
double centre_gain(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

static inline bool gain_is_worthwhile(gain_t gain)
{
    return gain.expected > COST_OF_CHANGE;
}

/* Whether the expected gain justifies the change although the point estimate would not. */
static inline bool gain_pays_only_on_average(gain_t gain)
{
    return gain_is_worthwhile(gain) && gain.value <= COST_OF_CHANGE;
}

/* Whether the decision is so close that benchmarking both sides is worth the trouble. */
bool gain_is_close(gain_t gain);

typedef struct {
    double worth;    /* in log TPS, before the cost of a change; -INFINITY if it is ruled out */
    double distance; /* how far it is from the current settings; 0 for no change */
} alternative_t;

/*
 * Makes an alternative for decide(). It is ruled out if `is_allowed` is false. So is a change whose
 * gain is NAN, because a simulation that measured nothing is no reason to change anything.
 */
alternative_t alternative_of(double gain, double distance, bool is_allowed);

/* Its worth, less the cost of a change. */
double net_worth(alternative_t alternative);

/*
 * Replaces an alternative's worth so that the smallest change wins. This is for when a measurement
 * contradicts the simulation, whose gains then cannot be trusted.
 */
alternative_t ranked_by_distance(alternative_t alternative);

/* Returns the index of the one to take. */
int decide(const alternative_t *alternatives, int count);

/* A setting given as a range, such that a change pays at one end of it but not at the other. */
typedef struct {
    range_t range; /* its `high` is 0 if there is no such setting */
    gain_t at_low;
    gain_t at_high;
} deciding_range_t;

/*
 * Simulates the change at both ends of each range, and returns the first range whose ends lead to
 * different decisions. It also stores each range's effect in `sensitivity`, because the regression
 * there would blur what happens near an end. Check `ensemble->failed` afterwards.
 */
deciding_range_t deciding_range_find(ensemble_t *ensemble, const scenario_t *base,
                                     const scenario_t *patch, sensitivity_t *sensitivity);

#endif
