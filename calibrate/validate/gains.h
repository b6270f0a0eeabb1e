/* Checks predicted gains and advice against pairs of measured runs that differ in one thing. */
#ifndef WALSIM_CALIBRATE_VALIDATE_GAINS_H
#define WALSIM_CALIBRATE_VALIDATE_GAINS_H

#include "calibrate/fit/fit.h"
#include "sim/advice/recommend.h"

/*
 * A measured gain: of another lock count over the stock one, or of another server setting. The
 * second kind is called a what-if.
 */
typedef struct {
    const point_t *base;
    const point_t *point;
    bool is_what_if;
    double measured; /* as a difference of log TPS */
    gain_t gain;
} gain_check_t;

typedef struct {
    const point_t *stock; /* which was also measured with other counts */
    int locks;
} advice_check_t;

/* Of one data set. Starts out as {0}. */
typedef struct {
    const points_t *points;
    const fit_t *fit; /* may be NULL */
    gain_check_t *gains;
    size_t gain_count;
    advice_check_t *advice;
    size_t advice_count;
} gain_checks_t;

/* Returns the first point of which this one is a variant, or NULL. */
const point_t *base_of(const points_t *points, const point_t *point);

/* Whether a set has any two runs to compare. */
bool has_gains(const points_t *points);

/*
 * Lists the checks. With a fit, only gains from lock counts that were not fitted are listed. Free
 * the checks even after a failure.
 */
bool gain_checks_list(const points_t *points, const fit_t *fit, gain_checks_t *checks,
                      failure_t *failure);

/* Requests the simulations that the checks need. Call it before each round of the ensemble. */
void gain_checks_ask(const gain_checks_t *checks, ensemble_t *ensemble);

/* Fills in the gains and the advice, by the ensemble's discrepancy. */
bool gain_checks_judge(gain_checks_t *checks, ensemble_t *ensemble);

/*
 * Whether the measured gain is in the predicted range, which is not widened for measurement error.
 */
bool gain_is_covered(const gain_check_t *check);

/*
 * The share of the best measured TPS that is lost at the measured count nearest to `advised`. NAN
 * if the stock point was measured with no other count.
 */
double advice_loss(const points_t *points, const point_t *stock, int advised);

void gain_checks_free(gain_checks_t *checks);

#endif
