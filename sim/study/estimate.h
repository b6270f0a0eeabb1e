/*
 * An estimate accumulates the replications of one scenario, and decides how many more are needed. A
 * replication is one independent simulation, with a seed of its own.
 */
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
    tally_t tally; /* the sum of the replications' tallies, each divided by its length */
    moments_t tps;
    /* The sum of the squared differences in TPS between the two halves of each replication. */
    double half_squares;
    double simulated_seconds;
    double measured_seconds;
    double finished; /* transactions */
    unsigned warning_flags;
} estimate_t;

estimate_t estimate_start(const scenario_t *scenario, const study_options_t *options);

void estimate_add(estimate_t *estimate, const replication_t *replication);

/*
 * Call after a round. Raises `wanted` if the interval is wider than `slack` times the precision
 * that the options ask for.
 */
void estimate_plan(estimate_t *estimate, const study_options_t *options, double slack);

result_t estimate_result(const estimate_t *estimate);

/* The mean number of simulated events in a replication, which measures its cost. */
double estimate_events(const estimate_t *estimate);

#endif
