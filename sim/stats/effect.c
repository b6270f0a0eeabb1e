/* Shrinks simulated differences to remove their noise. effect.h explains the method. */
#include "sim/stats/effect.h"

#include <math.h>

#define OVERRULE_PRIOR_SD 3.0 /* standard deviations */

/* The search for the between-sample variance starts here, and grows by this factor. */
#define MIN_SIGNAL_VARIANCE 1e-6
#define SIGNAL_STEP 1.1

/* The prior's standard deviation, which puts Amdahl's bound two deviations from zero. */
static double amdahl_sd(double share_before, double share_after)
{
    return -log1p(-fmax(share_before, share_after)) / 2;
}

/* The share of a variance that is not noise. */
static double signal_share(double signal, double noise)
{
    return noise > 0 && isfinite(signal) ? signal / (signal + noise) : 1;
}

static double log_tps_of(const result_t *result)
{
    const double tps = result->metric[METRIC_TPS];
    return tps > 0 && result->bottleneck != CAUSE_UNKNOWN ? log(tps) : NAN;
}

effect_t effect_at_centre(const scenario_t *base, const result_t *at_base, const scenario_t *patch,
                          const result_t *at_patch)
{
    const scope_t scope = scope_between(base, patch);
    const double difference = log_tps_of(at_patch) - log_tps_of(at_base);
    /* A pilot can look quieter than it is, so the patch is given at least the base's noise. */
    const double noise =
        at_base->noise +
        fmax(at_patch->noise, at_base->noise * at_base->replications / at_patch->replications);
    effect_t effect = {
        .simulated = difference,
        .prior_sd = amdahl_sd(at_base->time_share[scope], at_patch->time_share[scope]),
    };

    const double beyond = fmax(0, pow(difference, 2) - pow(OVERRULE_PRIOR_SD, 2) * noise);
    effect.weight = signal_share(pow(effect.prior_sd, 2) + beyond, noise);
    effect.gain = effect.weight * difference;
    effect.noise = effect.weight * noise;
    effect.separation = separation_of(base, at_base, patch, at_patch, effect.gain);
    return effect;
}

/* What the simulation of one sample shows. */
typedef struct {
    double log_tps;
    double noise;
    double time_share;
} sample_t;

/*
 * A stall can last for a whole sample, so that no transaction ends. That shows only that there was
 * less than one transaction in that time, so we count one instead of taking the log of zero.
 */
static sample_t sample_of(const subject_t *subject, int k, scope_t scope)
{
    const result_t result = estimate_result(&subject->samples[k]);
    const result_t *centre = &subject->result;
    const double tps = result.metric[METRIC_TPS] > 0
                           ? result.metric[METRIC_TPS]
                           : fmin(1 / result.measured_seconds, centre->metric[METRIC_TPS]);
    const double by_centre = centre->noise * centre->measured_seconds / result.measured_seconds;
    const double noise = fmax(by_centre, result.noise);

    return (sample_t){log_tps(tps), noise, result.time_share[scope]};
}

/* The samples' differences from a base, each with the variance of its noise and of its prior. */
typedef struct {
    double value[MOST_SAMPLES];
    double noise[MOST_SAMPLES];
    double prior[MOST_SAMPLES];
    int count;
} differences_t;

/*
 * Stores the inverse-variance weighted mean of the differences, given that their true variance is
 * `signal`. Returns the weighted sum of squares around that mean.
 */
static double weighted_squares(const differences_t *differences, double signal, double *mean)
{
    double weights = 0;
    double squares = 0;

    *mean = 0;
    for (int k = 0; k < differences->count; k++) {
        weights += 1 / (signal + differences->noise[k]);
        *mean += differences->value[k] / (signal + differences->noise[k]);
    }
    *mean /= weights;
    for (int k = 0; k < differences->count; k++)
        squares += pow(differences->value[k] - *mean, 2) / (signal + differences->noise[k]);
    return squares;
}

/*
 * Fills in the samples' deviations, shrunk to remove their noise. The true variance between samples
 * is estimated by Paule and Mandel's method, as the least that explains their spread.
 *
 * The samples' mean differs from the centre's gain for three reasons: noise in the samples, noise
 * in the centre, and a response to the costs that is curved or has a cliff nearby. We divide the
 * difference among the three in proportion to their variances, taking the last to be about half of
 * the spread. The part due to curvature is added to `shift`. The part due to the centre's noise is
 * returned, as a correction to the gain.
 */
static double remove_noise(effect_t *effect, const differences_t *differences)
{
    const double n = effect->count = differences->count;
    double signal = MIN_SIGNAL_VARIANCE;
    double mean = 0;
    double real = 0;
    double noise = 0;

    while (n > 0 && weighted_squares(differences, signal, &mean) > n - 1)
        signal *= SIGNAL_STEP;
    for (int k = 0; k < effect->count; k++) {
        const double own = fmin(signal, differences->prior[k]);

        effect->kept[k] = sqrt(signal_share(own, differences->noise[k]) * n / (n - 1));
        effect->deviations[k] = (differences->value[k] - mean) * effect->kept[k];
        effect->shift += effect->deviations[k] / n;
        real += own / n;
        noise += differences->noise[k] / n / n;
    }
    for (int k = 0; k < effect->count; k++) {
        effect->deviations[k] -= effect->shift;
        effect->variance += pow(effect->deviations[k], 2) / n;
    }
    if (n == 0)
        return 0;
    effect->shift += (mean - effect->gain) * signal_share(real / 4, noise + effect->noise);
    return (mean - effect->gain) * signal_share(effect->noise, noise + real / 4);
}

effect_t effect_between(const subject_t *base, const subject_t *patch)
{
    const scope_t scope = scope_between(&base->centre.scenario, &patch->centre.scenario);
    effect_t effect = effect_at_centre(&base->centre.scenario, &base->result,
                                       &patch->centre.scenario, &patch->result);
    differences_t differences = {.count = (int)fmin(base->sample_count, patch->sample_count)};

    if (base == patch)
        return (effect_t){.gain = isnan(effect.gain) ? NAN : 0};
    if (isnan(effect.gain))
        return effect;
    for (int k = 0; k < differences.count; k++) {
        const sample_t before = sample_of(base, k, scope);
        const sample_t after = sample_of(patch, k, scope);

        differences.value[k] = after.log_tps - before.log_tps;
        differences.noise[k] = before.noise + after.noise;
        differences.prior[k] =
            pow(amdahl_sd(before.time_share, after.time_share), 2) + pow(effect.gain, 2);
    }
    const double correction = remove_noise(&effect, &differences);
    effect.gain += correction;
    return effect;
}

effect_t effect_of_samples(const subject_t *subject)
{
    effect_t effect = {.noise = subject->result.noise};
    differences_t differences = {.count = subject->sample_count};

    for (int k = 0; k < differences.count; k++) {
        const sample_t sample = sample_of(subject, k, SCOPE_ALL);

        differences.value[k] = sample.log_tps - log_tps(subject->result.metric[METRIC_TPS]);
        differences.noise[k] = sample.noise;
        differences.prior[k] = INFINITY;
    }
    /*
     * Brief simulations share a bias. It cancels in a gain but not here, so the correction to the
     * centre is ignored.
     */
    remove_noise(&effect, &differences);
    return effect;
}
