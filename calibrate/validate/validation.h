/* Fits some points of a data set, and predicts the others without having seen them. */
#ifndef WALSIM_CALIBRATE_VALIDATE_VALIDATION_H
#define WALSIM_CALIBRATE_VALIDATE_VALIDATION_H

#include "calibrate/fit/fit.h"
#include "calibrate/validate/gains.h"

/* The outcome of validating one point. A figure that does not apply is NAN. */
typedef struct {
    const point_t *point;
    result_t result; /* a prediction's interval carries the fit's uncertainty */
    double flat;     /* the baselines' TPS */
    double usl;
    double linear; /* these two only in a set that is split by role */
    double best;
    double loss;       /* the share of the best measured TPS that is lost by following the advice */
    double stock_loss; /* the same for keeping 8 locks */
    int advised_locks; /* 0 unless it is stock, and was also measured with other counts */
    bool has_interval; /* its interval covers more than the simulation's noise */
    bool fitted;       /* it was fitted, so its result is not a prediction */
} outcome_t;

/* How much of a set is checked. */
typedef enum {
    CHECK_ALL,
    CHECK_ERRORS, /* no gains, no advice, and intervals that hold only the simulation's noise */
    CHECK_WITHOUT_FIT,
} extent_t;

/* It points into itself, so it must not be moved. */
typedef struct {
    const points_t *points; /* the caller's */
    outcome_t *outcomes;    /* for each point; NULL if nothing was predicted */
    bool errors_only;
    bool is_excluded; /* no total counts it */
    fit_t fit;
    ensemble_t with_fit;
    ensemble_t without_fit;
    gain_checks_t fitted;
    gain_checks_t unfitted; /* from the presets alone */
} validation_t;

/*
 * Returns the reason why a set cannot be fitted, or NULL. Here and below, the points must have been
 * gathered with ROWS_BY_ROLE.
 */
const char *fitting_obstacle(const points_t *points);

/* Why a set cannot be validated, or NULL if it can. */
const char *validation_obstacle(const points_t *points);

/* Whether the set is a microbenchmark with no row to fit. It then checks the presets directly. */
bool needs_no_fit(const points_t *points);

/* Whether it has rows to predict, and can be fitted if need be. If not, only gains are checked. */
bool can_predict(const points_t *points);

/*
 * Simulates all that the checks need. `to_fit` holds the same rows as ROWS_TO_FIT, if it is to be
 * fitted. After a failure there is nothing to free.
 */
bool validation_run(const points_t *points, const points_t *to_fit, extent_t extent,
                    const simulator_t *simulator, validation_t *validation, notes_t *notes,
                    failure_t *failure);

/* After validation_run, computes the intervals, gains and advice with this discrepancy. */
bool validation_judge(validation_t *validation, discrepancy_t discrepancy);

/* Returns the relative error of the result's TPS: simulated / measured - 1. */
double outcome_error(const outcome_t *outcome);

/* Whether the measurement lies in the interval, once that is widened by the measurement's error. */
bool outcome_is_covered(const outcome_t *outcome);

void validation_free(validation_t *validation);

#endif
