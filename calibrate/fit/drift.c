/* Regresses log TPS on the order of the repeats, and applies a t-test to the slope. */
#include "calibrate/fit/drift.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* The smallest change in log TPS that is reported. */
#define NOTABLE_DRIFT 0.05
#define CONFIDENCE 0.995

trend_t trend_of(const double *tps, size_t count)
{
    trend_t trend = {0};
    double mean = 0;

    for (size_t i = 0; i < count; i++)
        mean += log(tps[i]) / (double)count;
    for (size_t i = 0; i < count && count > 1; i++) {
        const double order = (double)i / (double)(count - 1) - 0.5;
        const double deviation = log(tps[i]) - mean;

        trend = trend_sum(
            trend, (trend_t){order * order, order * deviation, deviation * deviation, i > 0});
    }
    return trend;
}

trend_t trend_sum(trend_t a, trend_t b)
{
    return (trend_t){a.order_squares + b.order_squares, a.products + b.products,
                     a.squares + b.squares, a.freedom + b.freedom};
}

double trend_drift(trend_t trend)
{
    if (trend.freedom < 2)
        return 0;
    const double slope = trend.products / trend.order_squares;
    const double error = sqrt(fmax(0, trend.squares - slope * trend.products) /
                              (trend.freedom - 1) / trend.order_squares);

    return fabs(slope) >
                   fmax(NOTABLE_DRIFT, gsl_cdf_tdist_Pinv(CONFIDENCE, trend.freedom - 1) * error)
               ? expm1(slope)
               : 0;
}
