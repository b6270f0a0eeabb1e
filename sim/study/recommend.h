/* Choosing a lock count. */
#ifndef WALSIM_SIM_STUDY_RECOMMEND_H
#define WALSIM_SIM_STUDY_RECOMMEND_H

#include "sim/study/gain.h"
#include "sim/study/search.h"

#define LONG_RUN_TIME (7 * DAY)

enum {
    ADVICE_SIZE = 1024,
    NO_CANDIDATE = -1
};

/* A count, with the values of the other searched settings that suit it best. */
typedef struct {
    int locks;
    int attempts;
    double wal_buffers;
    result_t result;
    outlook_t outlook;
    effect_t effect; /* over the stock count */
    gain_t gain;
    double near_best; /* the chance that it is within 2% of the best */
    bool tied;        /* the simulation cannot tell it from the best */
    bool crashes;     /* on a real server, so it is never chosen */
} candidate_t;

/* Another way to the same end, or the same question about another case. */
typedef struct {
    bool exists;
    setting_id_t id;
    double value;
    gain_t gain;
} aside_t;

typedef struct {
    candidate_t candidates[SEARCH_MOST_VALUES]; /* by rising count */
    int count;                                  /* RECOMMEND_CANDIDATES in the default search */
    candidate_t stock;   /* the stock count, with the scenario's other settings */
    bool may_keep_stock; /* the search allows it */

    int chosen; /* an index into the candidates */
    int open;   /* one that may well gain, though none is likely to; or NO_CANDIDATE */
    grounds_t grounds;
    aside_t setting;  /* that gains as much with the stock count */
    aside_t long_run; /* the count for a server that keeps running, where a fit is in use */
    char advice[ADVICE_SIZE];
} recommendation_t;

/*
 * Fills in one recommendation for each scenario, whose own `locks` is ignored. It tries what
 * `options->search` lists.
 */
bool recommend(const scenario_t *scenarios, size_t count, const study_options_t *options,
               recommendation_t *recommendations, failure_t *failure);

/* The same without the asides and the words. */
bool recommend_count(const scenario_t *scenarios, size_t count, const study_options_t *options,
                     recommendation_t *recommendations, failure_t *failure);

/* The scenario in which a candidate was simulated. */
scenario_t candidate_scenario(const scenario_t *scenario, const candidate_t *candidate);

/* choice.c: from the candidates' outlooks to their gains and chances, and the choice. */
void recommendation_choose(recommendation_t *recommendation, model_error_t error);

/* advice.c: words the choice that has been made. */
void recommendation_advise(recommendation_t *recommendation, const scenario_t *scenario);

#endif
