/* Estimates the parameters of the discrepancy from what the validation's simulations missed. */
#ifndef WALSIM_CALIBRATE_VALIDATE_ESTIMATION_H
#define WALSIM_CALIBRATE_VALIDATE_ESTIMATION_H

#include "calibrate/validate/sets.h"
#include "calibrate/validate/validation.h"

enum {
    FEWEST_TESTBEDS = 4 /* so that leaving one out leaves several */
};

/* There is a validation for each set. Those of the testbed `without` are left out; "" is none. */
bool discrepancy_estimate(const data_set_t *sets, const validation_t *validations, size_t count,
                          const char *without, discrepancy_t *discrepancy, failure_t *failure);

#endif
