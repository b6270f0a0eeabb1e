/*
 * Chooses a lock count. recommend, explain, report and the validation all use this code, so that
 * they agree. The "present" server is the one to which the candidates are compared.
 */
#ifndef WALSIM_SIM_ADVICE_RECOMMEND_H
#define WALSIM_SIM_ADVICE_RECOMMEND_H

#include "sim/advice/remedies.h"
#include "sim/advice/search.h"
#include "sim/stats/sensitivity.h"

#define LONG_RUN_TIME (7 * DAY)

enum {
    NO_CANDIDATE = -1
};

/* A count, with the values of the other searched settings that suit it best. */
typedef struct {
    int locks;
    scenario_t scenario;
    bool is_present; /* choosing it would change nothing */
    bool crashes;    /* would crash a real server, so it is never chosen */
    result_t result;
    gain_t gain;      /* over the present server */
    gain_t loss;      /* the share of TPS lost against the count with the best expected gain */
    double near_best; /* the probability that it is within TIE_MARGIN of the best count */
} candidate_t;

typedef struct {
    scenario_t present; /* the server as it is */
    result_t result;
    /* If a measurement contradicts the simulation, the present count is chosen. */
    conflict_t conflict;
    bool keeps_up;                              /* with its load */
    candidate_t candidates[SEARCH_MOST_VALUES]; /* by rising count */
    int count;
    int chosen;
    /* Index of the advised change, or of the best change if none is advised, or NO_CANDIDATE. */
    int decisive;
    sensitivity_t sensitivity; /* of the decisive change's gain */

    /* Further advice, which is filled in only if `with_extras` is set. */
    deciding_range_t deciding_range;
    remedy_t setting; /* the best change that needs no rebuild; its label is empty if none pays */
    /*
     * If the fit is of a short benchmark, the count for a server that has run for LONG_RUN_TIME.
     * Otherwise 0.
     */
    int long_run_locks;
    gain_t long_run_gain;
} recommendation_t;

/* Asks the ensemble for the simulations needed. Call it before each round. `search` may be NULL. */
void recommendation_ask(ensemble_t *ensemble, const scenario_t *present, const search_t *search,
                        bool with_extras);

/* Call this once the ensemble has nothing left to do. With `with_extras` it may simulate more. */
bool recommendation_make(ensemble_t *ensemble, const scenario_t *present, const search_t *search,
                         bool with_extras, recommendation_t *recommendation);

/* Leaves warnings about the fit and the simulations. */
void recommendation_warn(const ensemble_t *ensemble, const recommendation_t *recommendation);

/*
 * Does the three steps above for each scenario. It starts from the stock count, and chooses among
 * the values in `options->search`.
 */
bool recommend(const scenario_t *scenarios, size_t count, const study_options_t *options,
               recommendation_t *recommendations, failure_t *failure);

scenario_t with_stock_locks(scenario_t scenario);

/* NULL if there is no other candidate that a real server could run. */
const candidate_t *decisive_candidate(const recommendation_t *recommendation);

/* The probability that the choice between the decisive change and no change is right. */
double recommendation_confidence(const recommendation_t *recommendation);

#endif
