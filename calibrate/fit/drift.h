/* Whether repeats rise or fall with their order, as when a table bloats or a disk runs out of
 * credit. */
#ifndef WALSIM_CALIBRATE_FIT_DRIFT_H
#define WALSIM_CALIBRATE_FIT_DRIFT_H

#include <stddef.h>

/* The sums of a regression of log TPS on the order. Those of several points add up. */
typedef struct {
    double order_squares;
    double products;
    double squares;
    double freedom;
} trend_t;

trend_t trend_of(const double *tps, size_t count);
trend_t trend_sum(trend_t a, trend_t b);

/* The change from the first repeat to the last, as a share; 0 if it is small, or could be chance.
 */
double trend_drift(trend_t trend);

#endif
