/*
 * Explains why a scenario has the throughput that it has, and what would raise it. The answer has
 * three parts: advice on the lock count, a profile of where the time goes, and what-ifs, which are
 * simulations of the scenario with one thing changed.
 */
#ifndef WALSIM_SIM_EXPLAIN_EXPLAIN_H
#define WALSIM_SIM_EXPLAIN_EXPLAIN_H

#include "sim/advice/recommend.h"
#include "sim/explain/profile.h"

/* It holds nothing that must be freed, but is large: about 250 kB. */
typedef struct {
    /* On the lock count, compared with the scenario's own. It also holds the scenario's result. */
    recommendation_t advice;
    bool is_live; /* the scenario is of an observed server */
    profile_t profile;
    /* The share of the backends that wait for the bottleneck, directly or behind other backends. */
    double held_up;

    /*
     * These include the other lock counts, and are sorted by falling gain. If the server keeps up
     * with its load they are sorted by latency instead, with those that help first and rebuilds
     * last.
     */
    remedies_t what_ifs;
    sensitivity_t sensitivities[MOST_REMEDIES];
    int decisive; /* index of the what-if that the answer depends on, or NO_CANDIDATE */
} explanation_t;

/*
 * With `sensitivity`, the decisive what-if gets a full sensitivity analysis, which takes many more
 * samples.
 */
bool explain(const scenario_t *scenario, bool sensitivity, const study_options_t *options,
             explanation_t *explanation, failure_t *failure);

/*
 * The mean response time of a server that keeps up with its load. Without a rate it counts only the
 * time in the server, because round_trip_time then includes the clients' pauses between
 * transactions.
 */
double response_ms(const scenario_t *scenario, const result_t *result);

/* Whether it gains throughput or, on a server that keeps up, lowers latency. */
bool what_if_helps(const explanation_t *explanation, const remedy_t *what_if);

#endif
