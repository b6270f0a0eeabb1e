/* Widens a result's interval of TPS from simulation noise alone to all that is uncertain. */
#include "sim/stats/interval.h"

#include <math.h>

#include "scenario/setting_list.h"
#include "sim/stats/posterior.h"
#include "sim/stats/rate.h"

/* On entry the interval covers only the simulation's noise. Adds the other errors in quadrature. */
static result_t widened(const ensemble_t *ensemble, const scenario_t *scenario, result_t result)
{
    const subject_t *ranged = ensemble_find_ranged(ensemble, scenario);
    const double tps = result.metric[METRIC_TPS];
    double low = 0;
    double high = 0;

    if (!(tps > 0) || (ranged == NULL && !ensemble->fit->present))
        return result;
    effect_t level =
        ranged != NULL ? effect_of_samples(ranged) : posterior_level(ensemble, scenario);

    level.noise = fmax(0, level.noise - result.noise);
    draws_interval(level_draws(ensemble, &level), 0.95, &low, &high);
    result.tps_low = fmax(fmin(result.tps_low, rate_kept(ensemble->fit, scenario)),
                          tps * exp(-hypot(fmin(low, 0), log(result.tps_low / tps))));
    result.tps_high = tps * exp(hypot(fmax(high, 0), log(result.tps_high / tps)));
    return result;
}

result_t posterior_result(const ensemble_t *ensemble, const scenario_t *scenario)
{
    const result_t result = ensemble_find(ensemble, scenario)->result;

    if (!ensemble->fit->present && !scenario_has_ranges(scenario))
        return result;
    if (!scenario_has_rate(scenario))
        return widened(ensemble, scenario, result);

    const scenario_t flat_out = without_rate(scenario);
    const result_t capacity = posterior_result(ensemble, &flat_out);
    return rated_result(scenario, result, &capacity);
}

/*
 * Sets a patch's TPS to the base's times the gain, with an interval of `half` each way in log TPS.
 */
static result_t with_gain(result_t after, const result_t *before, double gain, double half)
{
    const double tps = before->metric[METRIC_TPS] * exp(gain);

    after.metric[METRIC_WAL_MB_PER_S] *= tps / after.metric[METRIC_TPS];
    after.metric[METRIC_DATA_MB_PER_S] *= tps / after.metric[METRIC_TPS];
    after.metric[METRIC_TPS] = tps;
    after.tps_low = tps * exp(-half);
    after.tps_high = tps * exp(half);
    return after;
}

static double half_width(const result_t *result)
{
    return log(result->tps_high / result->metric[METRIC_TPS]);
}

static result_t patched_flat_out(const ensemble_t *ensemble, const scenario_t *base,
                                 const scenario_t *patch)
{
    const subject_t *from = find_flat_out(ensemble, base);
    const subject_t *to = find_flat_out(ensemble, patch);
    const scenario_t *scenario = &to->centre.scenario;
    const effect_t effect =
        effect_at_centre(&from->centre.scenario, &from->result, scenario, &to->result);

    if (isnan(effect.gain) || from == to || study_is_fixed(&ensemble->options))
        return widened(ensemble, scenario, to->result);

    /* The TPS is a weighted mean of the two sides', and the weight itself is a guess. */
    const double half =
        hypot((1 - effect.weight) * half_width(&from->result), Z_95 * sqrt(effect.noise));
    return widened(ensemble, scenario, with_gain(to->result, &from->result, effect.gain, half));
}

result_t posterior_patched(const ensemble_t *ensemble, const scenario_t *base,
                           const scenario_t *patch)
{
    if (same_scenario(base, patch))
        return posterior_result(ensemble, base);

    const result_t capacity = patched_flat_out(ensemble, base, patch);
    if (!scenario_has_rate(base) && !scenario_has_rate(patch))
        return capacity;

    const result_t *before = &ensemble_find(ensemble, base)->result;
    const double gain = posterior_centre(ensemble, base, patch);
    result_t after = ensemble_find(ensemble, patch)->result;

    if (!isnan(gain))
        after = with_gain(after, before, gain, half_width(before));
    return rated_result(patch, after, &capacity);
}
