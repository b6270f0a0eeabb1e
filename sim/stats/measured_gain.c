#include "sim/stats/measured_gain.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* Welford's method, which needs no second pass over the runs. */
void repeats_add(repeats_t *repeats, double tps)
{
    const double value = log(tps);
    const double deviation = value - repeats->mean;

    repeats->least = repeats->count > 0 ? fmin(repeats->least, value) : value;
    repeats->greatest = repeats->count > 0 ? fmax(repeats->greatest, value) : value;
    repeats->mean += deviation / ++repeats->count;
    repeats->squares += deviation * (value - repeats->mean);
}

static double variance_of_mean(repeats_t repeats)
{
    return repeats.count > 1 ? repeats.squares / (repeats.count - 1) / repeats.count : NAN;
}

measured_gain_t measured_gain(repeats_t base, repeats_t patch)
{
    const double of_base = variance_of_mean(base);
    const double of_patch = variance_of_mean(patch);
    const double freedom = pow(of_base + of_patch, 2) / (pow(of_base, 2) / (base.count - 1) +
                                                         pow(of_patch, 2) / (patch.count - 1));
    const double half =
        freedom >= 1 ? gsl_cdf_tdist_Pinv(0.975, freedom) * sqrt(of_base + of_patch) : NAN;
    const double difference = patch.mean - base.mean;

    return (measured_gain_t){expm1(difference), expm1(difference - half), expm1(difference + half)};
}
