/* Holds the ranges of gains, and the advice, against runs that vary the lock count. */
#ifndef WALSIM_CALIBRATE_VALIDATE_GAINS_H
#define WALSIM_CALIBRATE_VALIDATE_GAINS_H

#include "calibrate/fit/fit.h"
#include "sim/study/recommend.h"

/* A measured gain over the stock count. */
typedef struct {
    const point_t *point;
    double measured; /* as a difference of log TPS */
    effect_t effect;
} gain_check_t;

typedef struct {
    const point_t *stock; /* which was also measured with other counts */
    recommendation_t recommendation;
} advice_check_t;

/* Of one data set. Starts out as {0}. */
typedef struct {
    const points_t *points;
    gain_check_t *gains;
    size_t gain_count;
    advice_check_t *advice;
    size_t advice_count;
    model_error_t error; /* by which the ranges and the advice are judged */
} gain_checks_t;

/* `fit` may be NULL. Free the checks even after a failure. */
bool gain_checks_run(const points_t *points, const fit_t *fit, const simulator_t *simulator,
                     gain_checks_t *checks, failure_t *failure);

/* Sets the model's error, and chooses the advice by it. */
void gain_checks_judge(gain_checks_t *checks, model_error_t error);

bool gain_is_covered(const gain_checks_t *checks, const gain_check_t *check);

/*
 * The share of the best measured TPS that is lost at the measured count nearest to `advised`. NAN
 * if the stock point was measured with no other count.
 */
double advice_loss(const points_t *points, const point_t *stock, int advised);

/* The likeliest error of the model, given these sets' gains of one basis. False if they are too
 * few. */
bool model_error_estimate(const gain_checks_t *const *sets, size_t count, basis_t basis,
                          error_size_t *error);

void gain_checks_free(gain_checks_t *checks);

#endif
