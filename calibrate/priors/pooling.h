/* Estimates the pooled costs from several data sets. docs/calibration.md has the model. */
#ifndef WALSIM_CALIBRATE_PRIORS_POOLING_H
#define WALSIM_CALIBRATE_PRIORS_POOLING_H

#include "calibrate/priors/response.h"
#include "sim/stats/discrepancy.h"

/*
 * Replaces each cost's starting value, at which the responses were measured, by its estimate. With
 * no responses, the costs are unchanged.
 */
bool pooling_estimate(const response_t *const *responses, size_t count, discrepancy_t discrepancy,
                      pooled_costs_t *pooled, failure_t *failure);

#endif
