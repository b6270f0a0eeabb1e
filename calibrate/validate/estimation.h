/*
 * Estimates the scales of the discrepancy, which is the model's own error (docs/uncertainty.md),
 * from the prediction errors of the validation.
 */
#ifndef WALSIM_CALIBRATE_VALIDATE_ESTIMATION_H
#define WALSIM_CALIBRATE_VALIDATE_ESTIMATION_H

#include "calibrate/validate/sets.h"
#include "calibrate/validate/validation.h"

enum {
    MIN_TESTBEDS = 4 /* so that leaving one out leaves several */
};

/* `validations` has an entry for each set. The sets of the testbed `without` are left out. */
bool discrepancy_estimate(const data_set_t *sets, const validation_t *validations, size_t count,
                          const char *without, discrepancy_t *discrepancy, failure_t *failure);

#endif
