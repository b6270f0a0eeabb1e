/* The search for the costs that explain the observations best. */
#ifndef WALSIM_CALIBRATE_FIT_SEARCH_H
#define WALSIM_CALIBRATE_FIT_SEARCH_H

#include "calibrate/fit/problem.h"

/*
 * Finds the best z-scores, and leaves the problem's slopes as estimated around them. Free `best`
 * even after a failure.
 */
bool search(problem_t *problem, trial_t *best, failure_t *failure);

void trial_free(trial_t *trial);

#endif
