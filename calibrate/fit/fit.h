/*
 * Fits the model's costs, such as the time to move a cache line, to benchmark results. Each cost
 * has a log-normal prior, and the fit looks for the values that best agree with both the priors and
 * the measured points (points.h). docs/calibration.md describes the method.
 */
#ifndef WALSIM_CALIBRATE_FIT_FIT_H
#define WALSIM_CALIBRATE_FIT_FIT_H

#include "calibrate/fit/batch.h"
#include "calibrate/fit/points.h"
#include "scenario/uncertainty.h"

/* How much the measured runs tell about a cost. */
typedef enum {
    SUPPORT_NONE,     /* its effect on the runs is lost in the noise */
    SUPPORT_WEAK,     /* it has an effect, but other costs could compensate for it */
    SUPPORT_NARROWED, /* its interval is under 85% as wide as its prior's */
    SUPPORT_PINNED,   /* its interval is under half as wide */
} support_t;

typedef struct {
    double start; /* its value before the fit */
    support_t support;
} cost_history_t;

typedef struct {
    const point_t *points; /* owned by the caller */
    size_t point_count;
    result_t *fitted;          /* the simulated result of each point, with the fitted costs */
    uncertainty_t uncertainty; /* the fitted costs; those that affect the runs come first */
    cost_history_t *history;   /* for each cost */
    size_t replications_run;
} fit_t;

/*
 * Runs the fit, and adds a warning to `notes` for whatever the model cannot match. After a failure
 * there is nothing to free.
 */
bool fit_points(const point_t *points, size_t count, const simulator_t *simulator, fit_t *fit,
                notes_t *notes, failure_t *failure);

/* The scenario with the fitted costs, as if the FIT file had been one of its scenario files. */
scenario_t fit_apply(const fit_t *fit, const scenario_t *scenario);

/* "unseen", "prior", "narrowed" or "pinned". */
const char *support_name(support_t support);

/* The ends of a cost's 95% interval, to two digits. */
double cost_interval_low(const fitted_cost_t *cost);
double cost_interval_high(const fitted_cost_t *cost);

void fit_free(fit_t *fit);

#endif
