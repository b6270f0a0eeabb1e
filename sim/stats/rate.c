/* Caps capacities at the offered rate, and decides when a server is overloaded. See rate.h. */
#include "sim/stats/rate.h"

#include <math.h>

#define MAX_LAG_SHARE 0.25 /* a share of the lag that an overload would cause */
#define MAX_CPU_BUSY 0.8   /* a share of the CPU time */

scenario_t without_rate(const scenario_t *scenario)
{
    scenario_t flat_out = *scenario;

    if (scenario_has_rate(scenario))
        scenario_set(&flat_out, SETTING_RATE, 0);
    return flat_out;
}

const subject_t *find_flat_out(const ensemble_t *ensemble, const scenario_t *scenario)
{
    const scenario_t flat_out = without_rate(scenario);
    return ensemble_find(ensemble, &flat_out);
}

/*
 * Whether a server really falls behind a rate that exceeds its flat-out TPS. It need not, because
 * with many clients it can do less flat out than under a rate. But once it lags it never catches
 * up, and if its CPUs are nearly full, any burst makes it lag.
 */
static bool falls_behind(const result_t *result, double headroom)
{
    return result->bottleneck != CAUSE_RATE || result->lag > MAX_LAG_SHARE * (1 - headroom) ||
           result->metric[METRIC_CPU_BUSY] > MAX_CPU_BUSY;
}

result_t result_with_capacity(const scenario_t *scenario, result_t result, const result_t *flat_out)
{
    const double rate = scenario->value[SETTING_RATE];
    const double headroom = flat_out->metric[METRIC_TPS] / rate;

    if (headroom < 1 && falls_behind(&result, headroom)) {
        result = *flat_out;
        result.warning_flags |= WARNING_OVERLOADED;
        result.headroom = headroom;
        metrics_add_backlog(result.metric, scenario);
    } else if (result.bottleneck == CAUSE_RATE) {
        result.headroom = fmax(1, headroom);
    } else if (result.bottleneck != CAUSE_UNKNOWN) {
        result.headroom = fmin(1, result.metric[METRIC_TPS] / rate);
    }
    return result;
}

static bool keeps_up(const ensemble_t *ensemble, const scenario_t *scenario)
{
    return ensemble_find(ensemble, scenario)->result.bottleneck == CAUSE_RATE;
}

bool gain_is_flat_out(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch)
{
    return !keeps_up(ensemble, base) && !keeps_up(ensemble, patch);
}

/*
 * A server that collapses when all its clients are busy can keep up with more than it does flat
 * out, because a rate leaves most of them idle. Its capacity is then at least that rate.
 */
static double capacity_of(const ensemble_t *ensemble, const scenario_t *scenario, double flat_out)
{
    return keeps_up(ensemble, scenario) ? fmax(flat_out, log(scenario->value[SETTING_RATE]))
                                        : flat_out;
}

rated_pair_t rated_pair(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch,
                        double gain)
{
    const double tps = find_flat_out(ensemble, base)->result.metric[METRIC_TPS];

    return (rated_pair_t){.base = base,
                          .patch = patch,
                          .before = capacity_of(ensemble, base, log(tps)),
                          .after = capacity_of(ensemble, patch, log(tps) + gain),
                          .gain = gain,
                          .least = log(fmin(tps, rate_kept(ensemble->fit, base)))};
}

static double delivered(const scenario_t *scenario, double capacity, double quantile)
{
    const range_t *range = scenario_range(scenario, SETTING_RATE);
    const double rate = range != NULL ? range_at(*range, quantile) : scenario->value[SETTING_RATE];

    return scenario_has_rate(scenario) && log(rate) < capacity ? log(rate) : capacity;
}

double rated_gain(const rated_pair_t *pair, double level, double gain, double quantile)
{
    /* A run may be too short to measure flat out, and yet show that both sides keep up. */
    const double shift = isnan(gain) ? 0 : fmax(pair->least - pair->before, level);
    const double extra = isnan(gain) ? 0 : gain - pair->gain;

    return delivered(pair->patch, pair->after + shift + extra, quantile) -
           delivered(pair->base, pair->before + shift, quantile);
}

result_t rated_result(const scenario_t *scenario, result_t result, const result_t *capacity)
{
    const range_t offered = scenario_has_rate(scenario)
                                ? scenario_ends(scenario, SETTING_RATE)
                                : (range_t){SETTING_RATE, INFINITY, INFINITY};

    result.tps_low = fmin(result.tps_low, fmin(offered.low, capacity->tps_low));
    result.tps_high = fmax(result.tps_high, fmin(offered.high, capacity->tps_high));
    return result;
}
