/* Choosing a lock count, for recommend, explain, report and the validation alike. */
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
    bool is_present; /* it is the server as it is */
    bool crashes;    /* on a real server, so it is never chosen */
    result_t result;
    gain_t gain;      /* over the server as it is */
    gain_t loss;      /* the share that it gives up of the TPS of the count that is expected best */
    double near_best; /* the chance that it is as good as the best */
} candidate_t;

typedef struct {
    scenario_t present; /* the server as it is */
    result_t result;
    conflict_t conflict; /* if there is one, the present count is chosen for lack of a verdict */
    bool keeps_up;       /* with all that it is asked */
    candidate_t candidates[SEARCH_MOST_VALUES]; /* by rising count */
    int count;
    int chosen;
    int decisive; /* the change that is advised, or else the next best; or NO_CANDIDATE */
    sensitivity_t sensitivity; /* of its gain */

    /* The asides. */
    deciding_range_t deciding_range;
    remedy_t setting;   /* the best change that needs no rebuild; its label is empty if none pays */
    int long_run_locks; /* for a server that keeps running, where a fit is of a short run; or 0 */
    gain_t long_run_gain;
} recommendation_t;

/* `search` may be NULL. Call it before each round of the ensemble. */
void recommendation_ask(ensemble_t *ensemble, const scenario_t *present, const search_t *search,
                        bool with_asides);

/* Once the ensemble has nothing left to do. It may simulate more for the asides. */
bool recommendation_make(ensemble_t *ensemble, const scenario_t *present, const search_t *search,
                         bool with_asides, recommendation_t *recommendation);

/* Leaves warnings about the fit and the simulations. */
void recommendation_warn(const ensemble_t *ensemble, const recommendation_t *recommendation);

/* All three for each scenario, from the stock count, among what `options->search` lists. */
bool recommend(const scenario_t *scenarios, size_t count, const study_options_t *options,
               recommendation_t *recommendations, failure_t *failure);

scenario_t with_stock_locks(scenario_t scenario);

/* NULL if there is no other candidate that a real server could run. */
const candidate_t *decisive_candidate(const recommendation_t *recommendation);

/* The chance that the choice between the decisive change and the server as it is, is right. */
double recommendation_confidence(const recommendation_t *recommendation);

#endif
