/*
 * Each measurement is used once. If it has a base run to compare with, we use the error of the gain
 * that was predicted without a fit. Otherwise we use the error of the TPS that a fit predicted.
 * Such an error, or "miss", follows Student's t. Its squared scale is the discrepancy's, plus the
 * known variance from the costs and from noise.
 *
 * Each scale is estimated by its posterior median. The maximum likelihood estimate is often 0 with
 * so few machines, and that would claim that the model is exact.
 *
 * The misses within one set are strongly correlated: the 18 gains of Sokolov's set amount to little
 * more than one. So n misses of one kind in one set get a total weight of sqrt(n).
 */
#include "calibrate/validate/estimation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STEP 0.001 /* the spacing of the grid on which a scale's posterior is evaluated */

enum {
    STEPS = 500,
    SWEEPS = 8
};

typedef struct {
    double miss;     /* in log TPS */
    double variance; /* from uncertain costs and from noise */
    separation_t separation;
    double weight;
} miss_t;

typedef struct {
    miss_t *list;
    size_t count;
} misses_t;

static void add_miss(misses_t *misses, double measured, const effect_t *effect, double error)
{
    const miss_t miss = {measured - effect->gain - effect->shift,
                         effect->variance + effect->noise + error * error, effect->separation, 1};

    if (isfinite(miss.miss) && miss.variance > 0)
        misses->list[misses->count++] = miss;
}

static void weigh_from(misses_t *misses, size_t first)
{
    for (size_t i = first; i < misses->count; i++)
        misses->list[i].weight = 1 / sqrt((double)(misses->count - first));
}

static void add_set(misses_t *misses, const validation_t *validation)
{
    const ensemble_t *presets = &validation->without_fit;
    size_t first = misses->count;

    for (size_t i = 0; i < validation->unfitted.gain_count; i++) {
        const gain_check_t *check = &validation->unfitted.gains[i];
        if (scenario_has_rate(&check->base->scenario) || scenario_has_rate(&check->point->scenario))
            continue;

        const effect_t effect = effect_between(ensemble_find(presets, &check->base->scenario),
                                               ensemble_find(presets, &check->point->scenario));

        add_miss(misses, check->measured, &effect, hypot(check->base->error, check->point->error));
    }
    weigh_from(misses, first);
    first = misses->count;
    for (size_t i = 0; validation->outcomes != NULL && i < validation->points->count; i++) {
        const point_t *point = validation->outcomes[i].point;
        const scenario_t scenario = fit_apply(&validation->fit, &point->scenario);
        if (!validation->outcomes[i].has_interval || base_of(validation->points, point) != NULL ||
            scenario_has_rate(&scenario))
            continue;

        const result_t *result = &ensemble_find(&validation->with_fit, &scenario)->result;
        const effect_t level = posterior_level(&validation->with_fit, &scenario);
        add_miss(misses, log(point->measured[METRIC_TPS] / result->metric[METRIC_TPS]), &level,
                 point->error);
    }
    weigh_from(misses, first);
}

/* Twice the negative logarithm of the likelihood. */
static double deviance(const misses_t *misses, discrepancy_t discrepancy)
{
    double sum = 0;

    for (const miss_t *miss = misses->list; miss < misses->list + misses->count; miss++) {
        const double scale = miss->variance + discrepancy_between(discrepancy, miss->separation);

        sum += miss->weight *
               (log(scale) + (DISCREPANCY_FREEDOM + 1) *
                                 log1p(miss->miss * miss->miss / scale / DISCREPANCY_FREEDOM));
    }
    return sum;
}

/* The posterior median of one term's scale under a flat prior, with the other scales fixed. */
static double median_scale(const misses_t *misses, discrepancy_t discrepancy, term_t term)
{
    double deviances[STEPS];
    double least = INFINITY;
    double whole = 0;
    double below = 0;
    int median = 0;

    for (int step = 0; step < STEPS; step++) {
        discrepancy.scale[term] = step * STEP;
        deviances[step] = deviance(misses, discrepancy);
        least = fmin(least, deviances[step]);
    }
    for (int step = 0; step < STEPS; step++)
        whole += exp((least - deviances[step]) / 2);
    for (int step = 0; step < STEPS && below < whole / 2; step++) {
        below += exp((least - deviances[step]) / 2);
        median = step;
    }
    return median * STEP;
}

bool discrepancy_estimate(const data_set_t *sets, const validation_t *validations, size_t count,
                          const char *without, discrepancy_t *discrepancy, failure_t *failure)
{
    size_t points = 0;

    for (size_t i = 0; i < count; i++)
        points += validations[i].points->count;
    misses_t misses = {calloc(2 * points + 1, sizeof(miss_t)), 0};
    if (misses.list == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < count; i++)
        if (strcmp(sets[i].testbed.text, without) != 0 && !sets[i].is_excluded)
            add_set(&misses, &validations[i]);

    *discrepancy = (discrepancy_t){0};
    for (int sweep = 0; sweep < SWEEPS * TERM_COUNT; sweep++)
        discrepancy->scale[sweep % TERM_COUNT] =
            median_scale(&misses, *discrepancy, (term_t)(sweep % TERM_COUNT));
    free(misses.list);
    return true;
}
