/*
 * Estimates the pooled costs with a hierarchical linear model, by generalized least squares.
 *
 * Each data set has terms of its own: its departure from the pooled costs, its core speed and an
 * offset in log TPS. These are integrated out. The set's residuals are then normal, with mean
 * slopes . z_scores and a covariance matrix that correlates its points.
 *
 * Outliers are down-weighted iteratively, as for Student's t. Every estimate computes those weights
 * afresh, because weights from all sets would leak information from a set that is left out.
 */
#include "calibrate/priors/pooling.h"

#include <gsl/gsl_linalg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SET_SD 0.5 /* of a set's own z-scores around the pooled ones */
#define MAX_Z 2.0
#define DOUBLINGS_APART 3.0 /* the assumed doublings of busy CPUs between two points of a set */

enum {
    ROUNDS = 8,
    DIGITS_KEPT = 3
};

typedef struct {
    const response_t *response;
    double variances[MAX_RESPONSE_POINTS]; /* of each point's error; more for an outlier */
    double factors[MAX_RESPONSE_POINTS * MAX_RESPONSE_POINTS]; /* the Cholesky factor */
} set_covariance_t;

typedef struct {
    set_covariance_t *sets;
    size_t set_count;
    size_t cost_count;
    /* Of the offset that a set's points share, and also of each point's own error. */
    double model_variance;
    double *precision; /* a square matrix over the costs */
    double z_scores[SETTING_COUNT];
} pooling_t;

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static double plain_variance(const pooling_t *pooling, const point_response_t *point)
{
    return pooling->model_variance + point->error * point->error;
}

static void decompose(double *cells, size_t size)
{
    gsl_matrix_view matrix = gsl_matrix_view_array(cells, size, size);

    gsl_linalg_cholesky_decomp1(&matrix.matrix);
}

/* Multiplies `values` by the inverse of the matrix that was decomposed. */
static void solve(const double *factors, size_t size, double *values)
{
    gsl_matrix_const_view matrix = gsl_matrix_const_view_array(factors, size, size);
    gsl_vector_view vector = gsl_vector_view_array(values, size);

    gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector);
}

static void decompose_covariance(const pooling_t *pooling, set_covariance_t *set)
{
    const point_response_t *points = set->response->points;
    size_t n = set->response->count;

    for (size_t a = 0; a < n; a++)
        for (size_t b = 0; b < n; b++)
            set->factors[a * n + b] =
                SET_SD * SET_SD * dot(points[a].slopes, points[b].slopes, pooling->cost_count) +
                points[a].speed_slope * points[b].speed_slope + pooling->model_variance +
                (a == b ? set->variances[a] : 0);
    decompose(set->factors, n);
}

/*
 * Adds a set's terms to the normal equations. Until they are solved, `z_scores` holds their
 * right-hand side.
 */
static void add_set(pooling_t *pooling, const set_covariance_t *set)
{
    const point_response_t *points = set->response->points;
    size_t n = set->response->count;

    for (size_t j = 0; j < pooling->cost_count; j++) {
        double weights[MAX_RESPONSE_POINTS] = {0};

        for (size_t i = 0; i < n; i++)
            weights[i] = points[i].slopes[j];
        solve(set->factors, n, weights);
        for (size_t i = 0; i < n; i++) {
            pooling->z_scores[j] += weights[i] * points[i].miss;
            for (size_t k = 0; k < pooling->cost_count; k++)
                pooling->precision[j * pooling->cost_count + k] += weights[i] * points[i].slopes[k];
        }
    }
}

static void solve_z_scores(pooling_t *pooling)
{
    size_t n = pooling->cost_count;

    memset(pooling->z_scores, 0, sizeof pooling->z_scores);
    for (size_t i = 0; i < n * n; i++)
        pooling->precision[i] = i / n == i % n;
    for (size_t i = 0; i < pooling->set_count; i++) {
        decompose_covariance(pooling, &pooling->sets[i]);
        add_set(pooling, &pooling->sets[i]);
    }
    decompose(pooling->precision, n);
    solve(pooling->precision, n, pooling->z_scores);
}

/* Raises the variance of each point that neither the costs nor the set's own terms explain. */
static void reweight_outliers(const pooling_t *pooling, set_covariance_t *set)
{
    const point_response_t *points = set->response->points;
    size_t n = set->response->count;
    double weighted_residuals[MAX_RESPONSE_POINTS] = {0};

    for (size_t i = 0; i < n; i++)
        weighted_residuals[i] =
            points[i].miss - dot(points[i].slopes, pooling->z_scores, pooling->cost_count);
    solve(set->factors, n, weighted_residuals);
    for (size_t i = 0; i < n; i++) {
        double error = set->variances[i] * weighted_residuals[i];
        double plain = plain_variance(pooling, &points[i]);

        set->variances[i] =
            fmax(plain, (DISCREPANCY_FREEDOM * plain + error * error) / (DISCREPANCY_FREEDOM + 1));
    }
}

static void estimate(pooling_t *pooling, const response_t *const *responses, pooled_costs_t *pooled)
{
    for (size_t i = 0; i < pooling->set_count; i++) {
        pooling->sets[i].response = responses[i];
        for (size_t k = 0; k < responses[i]->count; k++)
            pooling->sets[i].variances[k] = plain_variance(pooling, &responses[i]->points[k]);
    }
    for (int round = 0; round < ROUNDS; round++) {
        solve_z_scores(pooling);
        for (size_t i = 0; i < pooling->set_count; i++)
            reweight_outliers(pooling, &pooling->sets[i]);
    }
    for (size_t j = 0; j < pooled->count; j++) {
        cost_t *cost = &pooled->costs[j];
        double z = fmin(fmax(pooling->z_scores[j], -MAX_Z), MAX_Z);

        cost->start = cost_rounded(cost->id, cost_value(cost, z), DIGITS_KEPT);
    }
}

bool pooling_estimate(const response_t *const *responses, size_t count, discrepancy_t discrepancy,
                      pooled_costs_t *pooled, failure_t *failure)
{
    if (count == 0 || pooled->count == 0)
        return true;

    pooling_t pooling = {
        .sets = calloc(count, sizeof(set_covariance_t)),
        .set_count = count,
        .cost_count = pooled->count,
        .model_variance =
            discrepancy_between(discrepancy, separation_from_unrelated(DOUBLINGS_APART)) / 2,
        .precision = calloc(pooled->count * pooled->count, sizeof(double))};
    bool ok = pooling.sets != NULL && pooling.precision != NULL;

    if (ok)
        estimate(&pooling, responses, pooled);
    free(pooling.sets);
    free(pooling.precision);
    return ok || fail_no_memory(failure);
}
