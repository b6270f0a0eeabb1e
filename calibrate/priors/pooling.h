/* Estimates the pooled costs from several data sets. docs/calibration.md has the model. */
#ifndef WALSIM_CALIBRATE_PRIORS_POOLING_H
#define WALSIM_CALIBRATE_PRIORS_POOLING_H

#include "calibrate/priors/response.h"
#include "sim/stats/discrepancy.h"

/*
 * Moves the costs from the starts at which the responses were measured to their estimates. With
 * no responses they stay.
 */
bool pooling_estimate(const response_t *const *responses, size_t count, discrepancy_t discrepancy,
                      pooled_costs_t *pooled, failure_t *failure);

#endif
