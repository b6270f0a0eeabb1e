/* What is known about one scenario so far, and how many more replications it needs. */
#ifndef WALSIM_SIM_STUDY_ESTIMATE_H
#define WALSIM_SIM_STUDY_ESTIMATE_H

#include "sim/study/replication.h"
#include "sim/study/study.h"

/* Welford's running mean and sum of squared deviations. */
typedef struct {
    double mean;
    double squares;
} moments_t;

typedef struct {
    scenario_t scenario;
    int first_seed; /* the number of its first replication's seed */
    bool brief;
    picos_t least_measured;
    int done;
    int begun;
    int wanted;
    tally_t tally; /* each replication's, scaled to the same length */
    moments_t tps;
    double half_squares; /* of each replication's TPS in its second half, less that in its first */
    double simulated_seconds;
    double measured_seconds;
    double finished; /* transactions */
    unsigned warning_flags;
} estimate_t;

estimate_t estimate_start(const scenario_t *scenario, const study_options_t *options);

void estimate_add(estimate_t *estimate, const replication_t *replication);

/* After a round: raises `wanted` if the margin is above `slack` times what the options ask for. */
void estimate_plan(estimate_t *estimate, const study_options_t *options, double slack);

result_t estimate_result(const estimate_t *estimate);

/* What one replication has cost, in the mean. */
double estimate_events(const estimate_t *estimate);

#endif
