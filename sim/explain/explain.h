/* Why a scenario has the throughput that it has, and what would lift it. */
#ifndef WALSIM_SIM_EXPLAIN_EXPLAIN_H
#define WALSIM_SIM_EXPLAIN_EXPLAIN_H

#include "sim/advice/recommend.h"
#include "sim/explain/profile.h"

/* Plain data, of some 250 kB. */
typedef struct {
    recommendation_t advice; /* on the lock count, from the scenario's own; it has the result */
    bool is_live;            /* it is of an observed server */
    profile_t profile;
    double held_up; /* the share of backends that wait for the limit, or for those who do */

    /*
     * The other counts are among them. The largest gain comes first. On a server that keeps up it
     * is the largest fall in latency, with what helps before what does not, and rebuilds last.
     */
    remedies_t what_ifs;
    sensitivity_t sensitivities[MOST_REMEDIES];
    int decisive; /* the what-if whose gain the answer turns on, or NO_CANDIDATE */
} explanation_t;

/* With `sensitivity`, that of the decisive gain is found in full, which takes many more samples. */
bool explain(const scenario_t *scenario, bool sensitivity, const study_options_t *options,
             explanation_t *explanation, failure_t *failure);

/*
 * The mean latency, for a server that keeps up. Without a rate it is the server's own time, since
 * that of a round trip then includes the pause of a client between two transactions.
 */
double response_ms(const scenario_t *scenario, const result_t *result);

/* Whether it gains throughput or, on a server that keeps up, lowers latency. */
bool what_if_helps(const explanation_t *explanation, const remedy_t *what_if);

#endif
