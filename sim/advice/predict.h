/* A scenario's throughput, and its limit. */
#ifndef WALSIM_SIM_ADVICE_PREDICT_H
#define WALSIM_SIM_ADVICE_PREDICT_H

#include "sim/advice/decision.h"

/*
 * A limit is named only if removing it gains. Backends often queue for the insertion locks while
 * their holders wait for something else, so where those seem to be the limit, twice as many are
 * tried. Ask for that before each round, and confirm a result afterwards.
 */
void limit_ask(ensemble_t *ensemble, const scenario_t *scenario);
result_t limit_confirmed(const ensemble_t *ensemble, const scenario_t *scenario, result_t result);

/*
 * A part of those two. Under a rate the ensemble has the headroom anyway. An observed server that
 * has none is at its capacity, unless its clients pause.
 */
void headroom_ask(ensemble_t *ensemble, const scenario_t *scenario);
result_t with_headroom(const ensemble_t *ensemble, const scenario_t *scenario, result_t result);

/* Whether the server does all that it is asked, so that a change can only lower its latency. */
bool keeps_up_with_demand(const study_options_t *options, const result_t *result);

/* Fills in a result for each scenario. Doubts leave warnings. */
bool predict(const scenario_t *scenarios, size_t count, const study_options_t *options,
             result_t *results, failure_t *failure);

#endif
