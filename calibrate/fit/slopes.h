/* How each observation responds to each cost: the Jacobian, measured by simulation. */
#ifndef WALSIM_CALIBRATE_FIT_SLOPES_H
#define WALSIM_CALIBRATE_FIT_SLOPES_H

#include "calibrate/fit/problem.h"

/* Steps every cost around `scores`. A cost whose effect is lost in noise gets slopes of 0. */
bool slopes_screen(problem_t *problem, const double *scores, failure_t *failure);

/* Steps again each cost that has a slope, and averages what it finds with the slopes so far. */
bool slopes_refine(problem_t *problem, const double *scores, failure_t *failure);

/* Corrects the slopes by what happened between two trials: Broyden's update, damped by noise. */
void slopes_update(problem_t *problem, const trial_t *from, const trial_t *to);

/* Whether any observation responds to a cost. */
bool slopes_see(const problem_t *problem, size_t cost);

#endif
