/*
 * The surrogate is the least-squares problem with the simulator replaced by a linear model: the
 * results of one trial, plus the slopes times the distance from it. GSL can iterate on that
 * cheaply, and only its solution has to be simulated.
 */
#ifndef WALSIM_CALIBRATE_FIT_SURROGATE_H
#define WALSIM_CALIBRATE_FIT_SURROGATE_H

#include "calibrate/fit/problem.h"

/* The sum of squares that the linear model predicts at `z_scores`. Exact at the trial's own. */
double surrogate_loss(const problem_t *problem, const trial_t *trial, const double *z_scores);

/* Finds the best z-scores that are within the costs' limits and within `radius` of the trial's. */
bool surrogate_solve(const problem_t *problem, const trial_t *trial, double radius,
                     double *z_scores, failure_t *failure);

/* Computes the covariance matrix of the z-scores at the trial, in row-major order. */
bool surrogate_covariance(const problem_t *problem, const trial_t *trial, double *covariance,
                          failure_t *failure);

#endif
