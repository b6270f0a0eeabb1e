/* How each observation responds to each cost: the Jacobian, measured by simulation. */
#ifndef WALSIM_CALIBRATE_FIT_SLOPES_H
#define WALSIM_CALIBRATE_FIT_SLOPES_H

#include "calibrate/fit/problem.h"

/* Measures the slopes of every cost around `z_scores`. An effect that is lost in noise gives 0. */
bool slopes_screen(problem_t *problem, const double *z_scores, failure_t *failure);

/* Measures again the costs that have a nonzero slope, and averages the old and new slopes. */
bool slopes_refine(problem_t *problem, const double *z_scores, failure_t *failure);

/* Corrects the slopes by what happened between two trials: Broyden's update, damped by noise. */
void slopes_update(problem_t *problem, const trial_t *from, const trial_t *to);

/* Whether any observation responds to a cost. */
bool cost_has_slopes(const problem_t *problem, size_t cost);

#endif
