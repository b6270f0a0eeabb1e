/* What is known about one scenario so far, and how many more replications it needs. */
#ifndef WALSIM_SIM_STUDY_ESTIMATE_H
#define WALSIM_SIM_STUDY_ESTIMATE_H

#include "sim/study/replication.h"
#include "sim/study/study.h"

enum {
    FEWEST_REPLICATIONS = 3 /* two would make an interval three times as wide */
};

/* Welford's running mean and sum of squared deviations. */
typedef struct {
    double mean;
    double squares;
} moments_t;

typedef struct {
    const scenario_t *scenario;
    int done;
    int begun;
    int wanted;
    int stretch;
    tally_t tally; /* each replication's, scaled to the same length */
    moments_t tps;
    moments_t drift;
    double simulated_seconds;
    double measured_seconds;
    double finished; /* transactions */
    unsigned doubts;
} estimate_t;

estimate_t estimate_start(const scenario_t *scenario, const study_options_t *options);

void estimate_add(estimate_t *estimate, const replication_t *replication);

/* Half the width of the 95% interval of TPS; 0 with one replication. */
double estimate_margin(const estimate_t *estimate);

/* After a round: raises `wanted` if the margin is above `slack` times what the options ask for. */
void estimate_plan(estimate_t *estimate, const study_options_t *options, double slack);

/* False if the replications were too short to measure anything. */
bool estimate_saw_work(const estimate_t *estimate);

result_t estimate_result(const estimate_t *estimate);

/* What one replication has cost, in the mean. */
double estimate_events(const estimate_t *estimate);

#endif
