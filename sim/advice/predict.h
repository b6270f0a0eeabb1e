/* Predicts a scenario's throughput, and finds what limits it. */
#ifndef WALSIM_SIM_ADVICE_PREDICT_H
#define WALSIM_SIM_ADVICE_PREDICT_H

#include "sim/advice/decision.h"

/*
 * The insertion locks are named as the bottleneck only if more of them would help. Backends often
 * queue for these locks while the holders wait for something else, so when the locks seem to be the
 * limit, we also simulate twice as many. Call limit_ask() before each round of the ensemble, and
 * pass the final result through limit_confirmed().
 */
void limit_ask(ensemble_t *ensemble, const scenario_t *scenario);
result_t limit_confirmed(const ensemble_t *ensemble, const scenario_t *scenario, result_t result);

/*
 * Headroom is the server's capacity divided by its load. The two functions above call these, which
 * matter only for an observed server without a rate, since under a rate the ensemble computes the
 * headroom itself. Such a server is taken to be at its capacity unless its clients pause, in which
 * case it is also simulated without the pauses.
 */
void headroom_ask(ensemble_t *ensemble, const scenario_t *scenario);
result_t with_headroom(const ensemble_t *ensemble, const scenario_t *scenario, result_t result);

/* Whether the server keeps up with its load, so that a change can only lower its latency. */
bool keeps_up_with_demand(const study_options_t *options, const result_t *result);

/* Fills in a result for each scenario, and adds any warnings to the options' notes. */
bool predict(const scenario_t *scenarios, size_t count, const study_options_t *options,
             result_t *results, failure_t *failure);

#endif
