/*
 * A few sets of costs that stand for all that a fit leaves open.
 *
 * They lie one deviation up or down along every principal axis of the costs' covariance, with the
 * signs of a Hadamard matrix. Their mean is the fit itself, and the variance over them of anything
 * linear is exact for the first axes, and unbiased for the rest.
 */
#ifndef WALSIM_SIM_STUDY_DRAWS_H
#define WALSIM_SIM_STUDY_DRAWS_H

#include "scenario/uncertainty.h"
#include "sim/study/batch.h"

/*
 * Adds `count` variants of a scenario to the batch; `count` is a power of two. A cost that the user
 * gave stays as it is, and one that the fit holds or does not cover varies by its prior.
 */
void draws_add(const uncertainty_t *uncertainty, const scenario_t *scenario, size_t count,
               batch_t *batch);

/*
 * Adds UNKNOWN_COUNT variants, in which the costs of one unknown move together, with the signs of
 * the column of that number. So what each unknown does to a result can be told apart.
 */
void draws_add_by_unknown(const uncertainty_t *uncertainty, const scenario_t *scenario,
                          batch_t *batch);

/* An entry of Sylvester's Hadamard matrix. */
double draws_sign(size_t draw, size_t column);

/* Fills in each result's log TPS less their mean, and returns the mean. */
double draws_deviations(const result_t *results, size_t count, double *deviations);

/* The mean product of two sets of deviations. */
double draws_covariance(const double *a, const double *b, size_t count);

/* The variance that noise alone gives the log TPS of one of a result's draws. */
double draws_noise(const result_t *result, const result_t *draws, size_t count);

#endif
