/*
 * Makes up many curves of TPS against the lock count that could be the true one, and counts how
 * often each candidate is near the top. A curve varies by the costs, by the simulation's noise, and
 * by the model's own error in the effect of the count.
 */
#include "sim/study/chances.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "sim/study/draws.h"

#define NEAR_BEST 0.98
#define UNSEEN_EFFECT 0.0075 /* the model may miss one of this size, from one count to the next */

enum {
    CURVES = 4000
};

typedef struct {
    size_t count;
    double mean[SEARCH_MOST_VALUES];
    double error[SEARCH_MOST_VALUES];
    double shape[SEARCH_MOST_VALUES][ENSEMBLE_DRAWS]; /* what each draw does to the curve's shape */
} curves_t;

/* What a draw does to all counts alike changes no choice, and the rest is partly noise. */
static void keep_shape(curves_t *curves, const recommendation_t *recommendation)
{
    for (size_t k = 0; k < ENSEMBLE_DRAWS; k++) {
        double common = 0;

        for (size_t c = 0; c < curves->count; c++)
            common += curves->shape[c][k] / (double)curves->count;
        for (size_t c = 0; c < curves->count; c++)
            curves->shape[c][k] -= common;
    }
    for (size_t c = 0; c < curves->count; c++) {
        double variance = draws_covariance(curves->shape[c], curves->shape[c], ENSEMBLE_DRAWS);
        double noise = draws_noise(&recommendation->candidates[c].result, ENSEMBLE_DRAWS);
        double share = variance > noise ? sqrt(1 - noise / variance) : 0;

        for (size_t k = 0; k < ENSEMBLE_DRAWS; k++)
            curves->shape[c][k] *= share;
    }
}

static void count_curve(const curves_t *curves, gsl_rng *random, double *near_best)
{
    double weights[ENSEMBLE_DRAWS];
    double curve[SEARCH_MOST_VALUES];
    double stretch = exp(gsl_ran_gaussian(random, EFFECT_DOUBT));
    double drift = 0;
    double best = -INFINITY;

    for (size_t k = 0; k < ENSEMBLE_DRAWS; k++)
        weights[k] = gsl_ran_gaussian(random, sqrt(ENSEMBLE_DRAWS));
    for (size_t c = 0; c < curves->count; c++) {
        drift += gsl_ran_gaussian(random, UNSEEN_EFFECT);
        curve[c] = stretch * curves->mean[c] + drift + gsl_ran_gaussian(random, curves->error[c]) +
                   draws_covariance(weights, curves->shape[c], ENSEMBLE_DRAWS);
        best = fmax(best, curve[c]);
    }
    for (size_t c = 0; c < curves->count; c++)
        near_best[c] += curve[c] >= best + log(NEAR_BEST);
}

bool chances_estimate(recommendation_t *recommendation, const result_t *draws, failure_t *failure)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    curves_t curves = {.count = (size_t)recommendation->count};

    if (random == NULL)
        return fail_no_memory(failure);
    for (size_t c = 0; c < curves.count; c++) {
        const result_t *result = &recommendation->candidates[c].result;

        curves.mean[c] =
            recommendation->candidates[c].crashes ? -INFINITY : log_tps(result->metric[METRIC_TPS]);
        curves.error[c] = result_error(result);
        draws_deviations(draws + c * ENSEMBLE_DRAWS, ENSEMBLE_DRAWS, curves.shape[c]);
    }
    keep_shape(&curves, recommendation);
    double near_best[SEARCH_MOST_VALUES] = {0};
    for (int i = 0; i < CURVES; i++)
        count_curve(&curves, random, near_best);
    for (size_t c = 0; c < curves.count; c++)
        recommendation->candidates[c].near_best = near_best[c] / CURVES;
    gsl_rng_free(random);
    return true;
}
