/* Choosing a lock count. */
#ifndef WALSIM_SIM_STUDY_RECOMMEND_H
#define WALSIM_SIM_STUDY_RECOMMEND_H

#include "sim/study/search.h"
#include "sim/study/study.h"

enum {
    ADVICE_SIZE = 320
};

/* A count, with the values of the other searched settings that suit it best. */
typedef struct {
    int locks;
    int attempts;
    double wal_buffers;
    result_t result;
    double gain;      /* over the stock count: 0.1 is 10% more TPS */
    double near_best; /* the chance that it is within 2% of the best; NAN without a fit */
    bool tied;        /* it cannot be told from the best */
    bool crashes;     /* on a real server, so it is never chosen */
} candidate_t;

typedef struct {
    candidate_t candidates[SEARCH_MOST_VALUES]; /* by rising count */
    int count;                                  /* RECOMMEND_CANDIDATES in the default search */
    int chosen;                                 /* an index into the candidates */
    double stock_tps;         /* of the stock count, with the scenario's other settings */
    char advice[ADVICE_SIZE]; /* one sentence */
} recommendation_t;

/*
 * Fills in one recommendation for each scenario, whose own `locks` is ignored. It tries what
 * `options->search` lists.
 */
bool recommend(const scenario_t *scenarios, size_t count, const study_options_t *options,
               recommendation_t *recommendations, failure_t *failure);

/* The scenario in which a candidate was simulated. */
scenario_t candidate_scenario(const scenario_t *scenario, const candidate_t *candidate);

/* advice.c: words the choice that has been made. */
void recommendation_advise(recommendation_t *recommendation, const scenario_t *scenario);

#endif
