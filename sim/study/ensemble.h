/*
 * Scenarios, simulated again with other plausible costs. With a fit, tps_low and tps_high then also
 * cover what it left open and the model's own error, and reasons to doubt it leave warnings.
 */
#ifndef WALSIM_SIM_STUDY_ENSEMBLE_H
#define WALSIM_SIM_STUDY_ENSEMBLE_H

#include "sim/study/basis.h"
#include "sim/study/options.h"
#include "sim/study/result.h"

enum {
    ENSEMBLE_DRAWS = UNKNOWN_COUNT
};

/* All that a gain needs to know of one side. Figures are in log TPS. */
typedef struct {
    double simulated;             /* with the costs as they are; NAN if it measured nothing */
    double error;                 /* its standard error */
    double draws[ENSEMBLE_DRAWS]; /* as draws_add_by_unknown made them */
    double noise;                 /* the variance that chance alone gives one of them */
    double misfit;                /* the deviation by which a fit missed its runs */
    basis_t basis;
} outlook_t;

/* Fills in an outlook for each scenario, given its result. */
bool ensemble_look(const scenario_t *scenarios, size_t count, const study_options_t *options,
                   result_t *results, outlook_t *outlooks, failure_t *failure);

/* Only the intervals of TPS. Without a fit it does nothing. */
bool ensemble_widen(const scenario_t *scenarios, size_t count, const study_options_t *options,
                    result_t *results, failure_t *failure);

#endif
