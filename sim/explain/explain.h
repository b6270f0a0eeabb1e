/* Why a scenario has the throughput that it has, and what would lift it. */
#ifndef WALSIM_SIM_EXPLAIN_EXPLAIN_H
#define WALSIM_SIM_EXPLAIN_EXPLAIN_H

#include "scenario/observed.h"
#include "sim/advice/recommend.h"
#include "sim/explain/profile.h"

/* What the caller knows and wants, besides the scenario. Starts out as {0}. */
typedef struct {
    observed_t observed;
    bool sensitivity; /* is wanted in full, which takes many more samples */
} hints_t;

/* Plain data, of some 250 kB. */
typedef struct {
    recommendation_t advice; /* on the lock count, from the scenario's own; it has the result */
    profile_t profile;
    double held_up; /* the share of backends that wait for the limit, or for those who do */

    remedies_t what_ifs; /* the other counts among them; the largest gain first */
    sensitivity_t sensitivities[MOST_REMEDIES];
    int decisive; /* the what-if whose gain the answer turns on, or NO_CANDIDATE */

    /* A large measured wait that the simulation lacks. Then it says nothing of the real limit. */
    word_t missing_wait;
    double missing_share; /* 0 if there is none */
} explanation_t;

bool explain(const scenario_t *scenario, const hints_t *hints, const study_options_t *options,
             explanation_t *explanation, failure_t *failure);

/* The simulated limit, unless measured waits override it. */
cause_t explanation_cause(const explanation_t *explanation);

bool what_if_helps(const explanation_t *explanation, const remedy_t *what_if);

#endif
