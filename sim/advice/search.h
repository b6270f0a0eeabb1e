/* The values that a recommendation may choose from, and the scenarios that combine them. */
#ifndef WALSIM_SIM_ADVICE_SEARCH_H
#define WALSIM_SIM_ADVICE_SEARCH_H

#include "scenario/scenario.h"

enum {
    STOCK_LOCKS = 8,
    RECOMMEND_CANDIDATES = 8, /* the default counts: 1, 2, 4 ... 128 */
    SEARCH_MOST_VALUES = 32,  /* of one setting */
};

typedef struct {
    double values[SEARCH_MOST_VALUES]; /* in ascending order */
    int count;
} value_list_t;

/* An empty list means the default counts, or the scenario's own value. */
typedef struct search {
    value_list_t locks;
    value_list_t attempts;
    value_list_t wal_buffers;
} search_t;

/* Adds a value, unless it is there. Fails for a setting that cannot be searched. */
bool search_add(search_t *search, setting_id_t id, double value, failure_t *failure);

/* Each lock count is tried with the same combinations of the other settings. */
typedef struct {
    search_t search;
    int combinations;
} search_plan_t;

/* `search` may be NULL. */
search_plan_t search_plan(const search_t *search, const scenario_t *scenario);
scenario_t search_trial(const search_plan_t *plan, const scenario_t *scenario, int count,
                        int combination);

#endif
