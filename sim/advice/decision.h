/*
 * The one rule behind all advice. It is a decision, and not a test of significance: take what has
 * the least expected loss, counting any change as a cost, and then say how sure that is.
 */
#ifndef WALSIM_SIM_ADVICE_DECISION_H
#define WALSIM_SIM_ADVICE_DECISION_H

#include "sim/stats/interval.h"
#include "sim/stats/posterior.h"
#include "sim/stats/sensitivity.h"

#define COST_OF_CHANGE 0.03 /* a rebuild or a restart is worth making for this share of the TPS */
#define AS_GOOD 0.02        /* of two changes that are this close, the smaller is taken */

/* What a change does to a real server's TPS: 0.1 is 10% more. All is NAN after too short a run. */
typedef struct {
    double value; /* with the likeliest costs */
    double low;   /* a real server should lie in this range nine times in ten */
    double high;
    double expected; /* over all that is unknown: the mean of the logarithm */
    double chance;   /* that the change is worth its cost */
    double regret;   /* the loss that is expected from deciding now, without a benchmark */
} gain_t;

gain_t gain_of(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

/* Its `value` alone, for which the centres are enough. */
double centre_gain(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

static inline bool gain_is_worthwhile(gain_t gain)
{
    return gain.expected > COST_OF_CHANGE;
}

/* Whether it pays only for what may be: with the likeliest costs, it would not. */
static inline bool gain_pays_only_on_average(gain_t gain)
{
    return gain_is_worthwhile(gain) && gain.value <= COST_OF_CHANGE;
}

/* Whether a benchmark of the two sides is worth its trouble. */
bool gain_is_close(gain_t gain);

typedef struct {
    double worth;    /* in log TPS, before the cost of a change; -INFINITY if it is ruled out */
    double distance; /* from the server as it is; 0 for keeping that */
} alternative_t;

/* One that is not open is ruled out. A gain of NAN, from a run that measured nothing, is no reason
 * for a change. */
alternative_t alternative_of(double gain, double distance, bool is_open);

/* Its worth, less the cost of a change. */
double net_worth(alternative_t alternative);

/* Where a measurement contradicts the simulation, all that counts is to stay near. */
alternative_t without_verdict(alternative_t alternative);

/* Returns the index of the one to take. */
int decide(const alternative_t *alternatives, int count);

/* A setting that was given as a range, at one end of which a change pays and at the other not. */
typedef struct {
    range_t range; /* its `high` is 0 if there is no such setting */
    gain_t at_low;
    gain_t at_high;
} deciding_range_t;

/*
 * Simulates the change at the ends of each range, and returns the first that decides. A regression
 * would blur what a range does near an end, so its effect in `sensitivity` is taken from these too.
 * The ensemble may fail.
 */
deciding_range_t deciding_range_find(ensemble_t *ensemble, const scenario_t *base,
                                     const scenario_t *patch, sensitivity_t *sensitivity);

#endif
