/*
 * The least-squares problem that the files of calibrate/fit share.
 *
 * The unknowns are z-scores. A cost's z-score is the distance of its logarithm from its starting
 * value, in standard deviations of its prior, so all unknowns have the same scale.
 *
 * A slope is the derivative of an observation with respect to a z-score. Measuring slopes takes
 * many simulations, so it is done only at a few points, called anchors. Every other point uses the
 * slopes of its nearest anchor.
 */
#ifndef WALSIM_CALIBRATE_FIT_PROBLEM_H
#define WALSIM_CALIBRATE_FIT_PROBLEM_H

#include "calibrate/fit/batch.h"
#include "calibrate/fit/points.h"
#include "scenario/costs.h"

/* One measured figure of one point, such as its TPS, that the fit tries to match. */
typedef struct {
    size_t point;
    metric_t metric;
    double target;    /* the measured value, transformed as by result_on_scale */
    double tolerance; /* a standard deviation on that scale */
} fit_observation_t;

/* A candidate solution: a z-score for each cost, and the results of simulating with them. */
typedef struct {
    double *z_scores;
    result_t *results; /* one for each point */
    bool brief;        /* the results come from brief replications */
} trial_t;

typedef struct {
    const simulator_t *simulator;
    double floor; /* the standard deviation of the model's error in any one run */
    const point_t *points;
    size_t point_count;
    cost_t *costs;
    size_t cost_count;
    fit_observation_t *observations;
    size_t observation_count;
    size_t *anchors; /* for each point, the point at which its slopes are measured */
    size_t anchor_count;
    double *slopes; /* the Jacobian: a row for each observation, a column for each cost */
    double *noise;  /* each observation's standard deviation in one brief replication */
    size_t replications_run;
} problem_t;

/* Free the problem even after a failure. */
bool problem_open(problem_t *problem, const point_t *points, size_t count,
                  const simulator_t *simulator, failure_t *failure);

void problem_free(problem_t *problem);

static inline double *problem_slopes(const problem_t *problem, size_t observation)
{
    return problem->slopes + observation * problem->cost_count;
}

/* Returns the value of a cost at these z-scores. */
double problem_value(const problem_t *problem, size_t cost, const double *z_scores);

/* Returns a point's scenario with its costs set from these z-scores. */
scenario_t problem_scenario(const problem_t *problem, size_t point, const double *z_scores);

/* As batch_run, and counts the replications. */
bool problem_run(problem_t *problem, batch_t *batch, batch_effort_t effort, const char *stage,
                 failure_t *failure);

/* Returns the variance of an observation in a trial that is due to simulation noise. */
double trial_noise(const problem_t *problem, const trial_t *trial, size_t observation);

/* Transforms a simulated figure to the scale on which it is fitted, usually a logarithm. */
double result_on_scale(const result_t *result, metric_t metric);

#endif
