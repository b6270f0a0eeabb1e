/* The state that the parts of the fitter share. Only calibrate/fit needs it. */
#ifndef WALSIM_CALIBRATE_FIT_PROBLEM_H
#define WALSIM_CALIBRATE_FIT_PROBLEM_H

#include "calibrate/fit/batch.h"
#include "calibrate/fit/points.h"
#include "scenario/costs.h"

/* One measurement that the fit tries to meet. */
typedef struct {
    size_t point;
    metric_t metric;
    double target;    /* on the metric's scale */
    double tolerance; /* a standard deviation on that scale */
} observation_t;

/* A value for each cost, and what the simulator made of them. */
typedef struct {
    double *scores;
    result_t *results; /* one for each point */
    bool brief;        /* its replications are */
} trial_t;

typedef struct {
    const simulator_t *simulator;
    double floor; /* the discrepancy of any one run */
    const point_t *points;
    size_t point_count;
    cost_t *costs;
    size_t cost_count;
    observation_t *observations;
    size_t observation_count;
    size_t *anchors; /* for each point, the point at which its slopes are measured */
    size_t anchor_count;
    double *slopes; /* of each observation, by each cost's score */
    double *noise;  /* of each observation, in one brief replication */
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

/* A cost at these scores. */
double problem_value(const problem_t *problem, size_t cost, const double *scores);

/* A point's scenario with the costs at these scores. */
scenario_t problem_scenario(const problem_t *problem, size_t point, const double *scores);

/* As batch_run, and counts the replications. */
bool problem_run(problem_t *problem, batch_t *batch, thoroughness_t thoroughness, const char *stage,
                 failure_t *failure);

/* The variance that chance gives an observation in a trial. */
double trial_noise(const problem_t *problem, const trial_t *trial, size_t observation);

/* A result's figure on the scale on which it is compared: mostly its logarithm. */
double result_on_scale(const result_t *result, metric_t metric);

#endif
