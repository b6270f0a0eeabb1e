/*
 * Forward stagewise regression of the samples' gains on the logarithms of the settings. There are
 * more settings than samples, so some explain much by chance. One is taken only if it explains more
 * than the best of so many would, by the risk inflation criterion of Foster and George.
 */
#include "sim/stats/sensitivity.h"

#include <math.h>
#include <stdlib.h>

#include "sim/stats/effect.h"

#define SIGNIFICANT 6.6   /* a chi-square with one degree of freedom exceeds this one time in 100 */
#define LEAST_EFFECT 0.01 /* of those that are worth a line */

typedef struct {
    range_t range;
    double logs[MOST_SAMPLES]; /* less their mean */
    double slope;
    double evidence; /* twice the logarithm of the likelihood ratio, less what chance gives */
} factor_t;

static factor_t regress(const subject_t *base, range_t range, const double *residuals, int n,
                        double rivals)
{
    factor_t factor = {.range = range};
    double mean = 0;
    double xx = 0;
    double xy = 0;
    double yy = 0;

    for (int k = 0; k < n; k++) {
        factor.logs[k] = log(base->samples[k].scenario.value[range.id]);
        mean += factor.logs[k] / n;
    }
    for (int k = 0; k < n; k++) {
        factor.logs[k] -= mean;
        xx += factor.logs[k] * factor.logs[k];
        xy += factor.logs[k] * residuals[k];
        yy += residuals[k] * residuals[k];
    }
    const bool varies = xx > 1e-12 && yy > 1e-12;
    factor.slope = varies ? xy / xx : 0;
    factor.evidence = (varies ? -(n - 2) * log1p(-fmin(xy * xy / xx / yy, 1 - 1e-12)) : 0) -
                      SIGNIFICANT - 2 * log(rivals);
    return factor;
}

/* Of the `ranges` that are left. The few that the user gave are no rivals to each other. */
static factor_t strongest(const subject_t *base, const range_t *ranges, size_t count,
                          const double *residuals, int n, bool all_ranges)
{
    factor_t best = {.evidence = 0};

    for (size_t i = 0; i < count; i++) {
        const bool is_given = scenario_range(&base->centre.scenario, ranges[i].id) != NULL;
        if (ranges[i].high == 0)
            continue;
        factor_t factor = regress(base, ranges[i], residuals, n, is_given ? 1 : (double)count);
        if (is_given && all_ranges)
            factor.evidence = fmax(factor.evidence, 1e-9);
        best = factor.evidence > best.evidence ? factor : best;
    }
    return best;
}

static int by_effect(const void *left, const void *right)
{
    const influence_t *a = left;
    const influence_t *b = right;

    if (fabs(a->effect) == fabs(b->effect))
        return (int)a->range.id - (int)b->range.id;
    return fabs(a->effect) < fabs(b->effect) ? 1 : -1;
}

sensitivity_t sensitivity_of(const ensemble_t *ensemble, const scenario_t *base,
                             const scenario_t *patch, bool all_ranges)
{
    const subject_t *from = ensemble_find(ensemble, base);
    const subject_t *to = ensemble_find(ensemble, patch);
    effect_t effect = effect_between(from, to);
    const double shift = effect_shift(&effect);
    const double model = discrepancy_between(ensemble->discrepancy, effect.separation);
    sensitivity_t sensitivity = {
        .basis = from->result.basis > to->result.basis ? from->result.basis : to->result.basis,
        .model_share = effect.count > 0 ? model / (model + effect_variance(&effect)) : NAN};
    range_t ranges[SETTING_COUNT];
    size_t count = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        ranges[count] = plausible_range(ensemble->fit, base, id);
        count += ranges[count].high > 0;
    }
    for (int k = 0; k < effect.count; k++)
        effect.deviations[k] -= shift;
    while (effect.count > 0 && sensitivity.count < MOST_INFLUENCES) {
        const factor_t factor =
            strongest(from, ranges, count, effect.deviations, effect.count, all_ranges);
        const range_t range = factor.range;
        if (factor.evidence <= 0)
            break;

        const double half = factor.slope * log(range.high / range.low) / 2;
        const influence_t influence = {range, base->value[range.id],
                                       exp(effect.gain + shift) * 2 * sinh(half)};
        if (fabs(influence.effect) >= LEAST_EFFECT ||
            (all_ranges && scenario_range(base, range.id) != NULL))
            sensitivity.influences[sensitivity.count++] = influence;
        for (int k = 0; k < effect.count; k++)
            effect.deviations[k] -= factor.slope * factor.logs[k];
        for (size_t i = 0; i < count; i++)
            ranges[i].high = ranges[i].id == range.id ? 0 : ranges[i].high;
    }
    qsort(sensitivity.influences, (size_t)sensitivity.count, sizeof(influence_t), by_effect);
    return sensitivity;
}
