/* Plans the benchmark runs on real hardware that would best settle the choice of a lock count. */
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
    int repeats; /* how often the plan makes it; 0 if it is not worth making */
    /*
     * The expected value of making this run next, in log TPS, once the stock server has been
     * measured.
     */
    double worth;
    gain_t gain; /* over the stock build at the same load; NAN for the stock build */
    /* The share of the uncertainty in the other counts' gains that this run would remove. */
    double narrowing;
} candidate_run_t;

typedef struct {
    candidate_run_t
        runs[MOST_CANDIDATE_RUNS]; /* by rising count, so that each build is made once */
    size_t count;
} plan_t;

/*
 * Divides `runs` runs among the candidates. The stock server always gets one, and the plan avoids
 * extra builds.
 */
bool plan_runs(const scenario_t *scenario, int runs, const study_options_t *options, plan_t *plan,
               failure_t *failure);

#endif
