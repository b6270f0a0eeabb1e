/*
 * Detects drift: TPS that rises or falls from one repeat of a benchmark to the next, as when a
 * table bloats or a cloud disk uses up its burst credit.
 */
#ifndef WALSIM_CALIBRATE_FIT_DRIFT_H
#define WALSIM_CALIBRATE_FIT_DRIFT_H

#include <stddef.h>

/*
 * The sums for a linear regression of log TPS on a repeat's position, which runs from -0.5 for the
 * first repeat to 0.5 for the last. Adding the sums of several points gives their common slope.
 */
typedef struct {
    double order_squares;
    double products;
    double squares;
    double freedom;
} trend_t;

trend_t trend_of(const double *tps, size_t count);
trend_t trend_sum(trend_t a, trend_t b);

/*
 * Returns the relative change in TPS from the first repeat to the last, or 0 if it is small or not
 * statistically significant.
 */
double trend_drift(trend_t trend);

#endif
