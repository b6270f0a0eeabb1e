/* Which hardware runs would best settle the choice of a lock count. */
#ifndef WALSIM_SIM_ADVICE_PLAN_H
#define WALSIM_SIM_ADVICE_PLAN_H

#include "scenario/scenario.h"
#include "sim/advice/decision.h"
#include "sim/advice/search.h"
#include "sim/study/options.h"

enum {
    MOST_CANDIDATE_RUNS = RECOMMEND_CANDIDATES + 2
};

/* A run that could be made. */
typedef struct {
    scenario_t scenario;
    int repeats;  /* in the plan; 0 if it is not worth making */
    double worth; /* of making it next, once the server as it is has been measured: in log TPS */
    gain_t gain;  /* over the stock server at the same load; NAN for that itself */
    double narrowing; /* the share of the doubt about the other counts' gains that this removes */
} candidate_run_t;

typedef struct {
    candidate_run_t
        runs[MOST_CANDIDATE_RUNS]; /* by rising count, so that each build is made once */
    size_t count;
} plan_t;

/* Shares out so many runs. The first is of the stock server, and few builds are asked for. */
bool plan_runs(const scenario_t *scenario, int runs, const study_options_t *options, plan_t *plan,
               failure_t *failure);

#endif
