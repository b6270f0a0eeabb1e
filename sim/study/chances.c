/*
 * Makes up many curves of TPS against the lock count that could be the true one, and counts how
 * often each candidate is near the top. A curve varies by the costs, by the simulation's noise, and
 * by the model's own error in the effect of the count.
 */
#include "sim/study/chances.h"

#include <math.h>

#include "sim/hardware/random.h"
#include "sim/study/draws.h"

#define NEAR_BEST 0.98

/* The model's least error, from one count to the next. Three such steps make up the whole. */
#define STEP_SHARE 0.577

enum {
    CURVES = 2000
};

typedef struct {
    size_t count;
    double mean[SEARCH_MOST_VALUES];
    double error[SEARCH_MOST_VALUES];
    double shape[SEARCH_MOST_VALUES][ENSEMBLE_DRAWS]; /* what each draw does to the curve's shape */
} curves_t;

/* The sum of twelve uniform draws is near enough to normal, and the same on any host. */
static double normal(random_t *random)
{
    double sum = -6;

    for (int i = 0; i < 12; i++)
        sum += random_uniform(random);
    return sum;
}

/* What a draw does to all counts alike changes no choice, and the rest is partly noise. */
static void keep_shape(curves_t *curves, const candidate_t *candidates)
{
    for (size_t k = 0; k < ENSEMBLE_DRAWS; k++) {
        double common = 0;

        for (size_t c = 0; c < curves->count; c++)
            common += candidates[c].outlook.draws[k] / (double)curves->count;
        for (size_t c = 0; c < curves->count; c++)
            curves->shape[c][k] = candidates[c].outlook.draws[k] - common;
    }
    for (size_t c = 0; c < curves->count; c++) {
        double *shape = curves->shape[c];
        double mean = 0;

        for (size_t k = 0; k < ENSEMBLE_DRAWS; k++)
            mean += shape[k] / ENSEMBLE_DRAWS;
        const double variance = draws_covariance(shape, shape, ENSEMBLE_DRAWS) - mean * mean;
        const double noise = candidates[c].outlook.noise;
        for (size_t k = 0; k < ENSEMBLE_DRAWS; k++)
            shape[k] = variance > noise ? (shape[k] - mean) * sqrt(1 - noise / variance) : 0;
    }
}

static void count_curve(const curves_t *curves, error_size_t error, random_t *random,
                        int *near_best)
{
    double weights[ENSEMBLE_DRAWS];
    double curve[SEARCH_MOST_VALUES];
    const double stretch = exp(error.share * normal(random));
    double drift = 0;
    double best = -INFINITY;

    for (size_t k = 0; k < ENSEMBLE_DRAWS; k++)
        weights[k] = sqrt(ENSEMBLE_DRAWS) * normal(random);
    for (size_t c = 0; c < curves->count; c++) {
        drift += STEP_SHARE * error.floor * normal(random);
        curve[c] = stretch * curves->mean[c] + drift + curves->error[c] * normal(random) +
                   draws_covariance(weights, curves->shape[c], ENSEMBLE_DRAWS);
        best = fmax(best, curve[c]);
    }
    for (size_t c = 0; c < curves->count; c++)
        near_best[c] += curve[c] >= best + log(NEAR_BEST);
}

void chances_estimate(recommendation_t *recommendation, model_error_t error)
{
    candidate_t *candidates = recommendation->candidates;
    curves_t curves = {.count = (size_t)recommendation->count};
    int near_best[SEARCH_MOST_VALUES] = {0};
    random_t random = {0};

    for (size_t c = 0; c < curves.count; c++) {
        const double expected = candidates[c].effect.expected;

        curves.mean[c] = isnan(expected) ? 0 : expected;
        if (candidates[c].crashes)
            curves.mean[c] = -INFINITY;
        curves.error[c] = candidates[c].outlook.error;
    }
    keep_shape(&curves, candidates);
    for (int i = 0; i < CURVES; i++)
        count_curve(&curves, model_error_on(error, recommendation->stock.outlook.basis), &random,
                    near_best);
    for (size_t c = 0; c < curves.count; c++)
        candidates[c].near_best = (double)near_best[c] / CURVES;
}
