/*
 * Forward stagewise regression of the samples' gains on the logarithms of the settings.
 *
 * There are more settings than samples, so some would explain much of the gain by chance. A setting
 * is therefore accepted only if it explains more than the best of that many irrelevant ones would.
 * This is the risk inflation criterion of Foster and George.
 */
#include "sim/stats/sensitivity.h"

#include <math.h>
#include <stdlib.h>

#include "sim/stats/effect.h"
#include "sim/stats/rate.h"

#define CHI_SQUARE_99 6.6 /* the 99th percentile of chi-square with one degree of freedom */
#define LEAST_EFFECT 0.01 /* smaller effects are not listed */

/* An uncertain setting, as a candidate regressor. */
typedef struct {
    range_t range;
    const subject_t *side; /* the side in whose samples it varies; NULL once accepted */
    /* The user gave it as a range. Those are few, so they pay no penalty for multiple testing. */
    bool is_given;
    double slope;
    double evidence; /* twice the log-likelihood ratio, less the threshold for acceptance */
} factor_t;

/* A setting's logarithms, less their mean. Shrinking them like the gains keeps the slope true. */
static void centred_logs(const factor_t *factor, const effect_t *effect, double *logs)
{
    double mean = 0;
    double weights = 0;

    for (int k = 0; k < effect->count; k++) {
        logs[k] = log(factor->side->samples[k].scenario.value[factor->range.id]);
        mean += logs[k] * pow(effect->kept[k], 2);
        weights += pow(effect->kept[k], 2);
    }
    for (int k = 0; k < effect->count; k++)
        logs[k] = (logs[k] - mean / weights) * effect->kept[k];
}

static void regress(factor_t *factor, const effect_t *effect, size_t rivals)
{
    const double *residuals = effect->deviations;
    const int n = effect->count;
    double logs[MOST_SAMPLES];
    double xx = 0;
    double xy = 0;
    double yy = 0;

    centred_logs(factor, effect, logs);
    for (int k = 0; k < n; k++) {
        xx += logs[k] * logs[k];
        xy += logs[k] * residuals[k];
        yy += residuals[k] * residuals[k];
    }
    const bool varies = xx > 1e-12 && yy > 1e-12;
    factor->slope = varies ? xy / xx : 0;
    factor->evidence = (varies ? -(n - 2) * log1p(-fmin(xy * xy / xx / yy, 1 - 1e-12)) : 0) -
                       CHI_SQUARE_99 - (factor->is_given ? 0 : 2 * log((double)rivals));
}

/* Returns the best of the factors not yet accepted, or NULL if none passes the threshold. */
static factor_t *strongest(factor_t *factors, size_t count, const effect_t *effect)
{
    factor_t *best = NULL;

    for (factor_t *factor = factors; factor < factors + count; factor++) {
        if (factor->side == NULL)
            continue;
        regress(factor, effect, count);
        best = factor->evidence > (best != NULL ? best->evidence : 0) ? factor : best;
    }
    return best;
}

/*
 * Lists the uncertain settings of both sides. Some costs, such as that of WAL compression, apply to
 * only one side.
 */
static size_t list_factors(const uncertainty_t *fit, const subject_t *base, const subject_t *patch,
                           factor_t *factors)
{
    size_t count = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const subject_t *side =
            plausible_range(fit, &base->centre.scenario, id).high > 0 ? base : patch;

        factors[count] = (factor_t){.range = plausible_range(fit, &side->centre.scenario, id),
                                    .side = side,
                                    .is_given = scenario_range(&side->centre.scenario, id) != NULL};
        count += factors[count].range.high > 0;
    }
    return count;
}

static int by_effect(const void *left, const void *right)
{
    const influence_t *a = left;
    const influence_t *b = right;

    if (fabs(a->effect) == fabs(b->effect))
        return (int)a->range.id - (int)b->range.id;
    return fabs(a->effect) < fabs(b->effect) ? 1 : -1;
}

void sensitivity_put(sensitivity_t *sensitivity, influence_t influence)
{
    int at = 0;

    while (at < sensitivity->count && sensitivity->influences[at].range.id != influence.range.id)
        at++;
    if (at == MOST_INFLUENCES)
        at--;
    sensitivity->influences[at] = influence;
    sensitivity->count += at == sensitivity->count;
    qsort(sensitivity->influences, (size_t)sensitivity->count, sizeof influence, by_effect);
}

sensitivity_t sensitivity_of(const ensemble_t *ensemble, const scenario_t *base,
                             const scenario_t *patch)
{
    const subject_t *from = find_flat_out(ensemble, base);
    const subject_t *to = find_flat_out(ensemble, patch);
    const basis_t bases[] = {basis_of(ensemble->fit, base), basis_of(ensemble->fit, patch)};
    effect_t effect =
        gain_is_flat_out(ensemble, base, patch) ? effect_between(from, to) : (effect_t){0};
    const double model = discrepancy_between(ensemble->discrepancy, effect.separation);
    sensitivity_t sensitivity = {.basis = bases[0] > bases[1] ? bases[0] : bases[1],
                                 .model_share =
                                     effect.count > 0 ? model / (model + effect.variance) : NAN};
    factor_t factors[SETTING_COUNT];
    const size_t count = list_factors(ensemble->fit, from, to, factors);

    while (effect.count > 0 && sensitivity.count < MOST_INFLUENCES) {
        factor_t *factor = strongest(factors, count, &effect);
        double logs[MOST_SAMPLES];
        if (factor == NULL)
            break;

        const range_t range = factor->range;
        const double half = factor->slope * log(range.high / range.low) / 2;
        const influence_t influence = {range, factor->side->centre.scenario.value[range.id],
                                       exp(effect.gain + effect.shift) * 2 * sinh(half)};
        if (fabs(influence.effect) >= LEAST_EFFECT)
            sensitivity_put(&sensitivity, influence);
        centred_logs(factor, &effect, logs);
        for (int k = 0; k < effect.count; k++)
            effect.deviations[k] -= factor->slope * logs[k];
        factor->side = NULL;
    }
    return sensitivity;
}
