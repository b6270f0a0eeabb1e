/* Fitting costs to measured points. docs/calibration.md has the method. */
#ifndef WALSIM_CALIBRATE_FIT_FIT_H
#define WALSIM_CALIBRATE_FIT_FIT_H

#include "calibrate/fit/batch.h"
#include "calibrate/fit/points.h"
#include "scenario/uncertainty.h"

/* What the runs said about a cost. */
typedef enum {
    SUPPORT_NONE,     /* it has no effect on them that shows above the noise */
    SUPPORT_WEAK,     /* it has one, but other costs could make up for it */
    SUPPORT_NARROWED, /* its interval is under 85% of its prior's */
    SUPPORT_PINNED,   /* under half */
} support_t;

typedef struct {
    double start; /* its value before the fit */
    support_t support;
} cost_history_t;

typedef struct {
    const point_t *points; /* the caller's */
    size_t point_count;
    result_t *fitted;          /* for each point */
    uncertainty_t uncertainty; /* holds the costs; those that the runs could see come first */
    cost_history_t *history;   /* for each cost */
    size_t replications_run;
} fit_t;

/* Warns in `notes` of what the model cannot fit. After a failure there is nothing to free. */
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
