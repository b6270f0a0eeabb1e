/*
 * Pools the costs without one machine's runs, so that validation on that machine is out of sample.
 */
#ifndef WALSIM_CALIBRATE_VALIDATE_LEAVE_OUT_H
#define WALSIM_CALIBRATE_VALIDATE_LEAVE_OUT_H

#include "calibrate/priors/response.h"
#include "calibrate/validate/sets.h"

/* As pooling_estimate, with a response for each set. The testbed "" leaves out none. */
bool pool_without(const data_sets_t *sets, const response_t *responses, const char *testbed,
                  pooled_costs_t *pooled, failure_t *failure);

#endif
