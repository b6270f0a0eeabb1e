/*
 * What belongs to one set alone is integrated out, which leaves its misses normal around
 * slopes . scores with a covariance that joins them. Each estimate weighs the outliers anew, since
 * weights from all sets would carry a trace of the one left out.
 */
#include "calibrate/priors/pooling.h"

#include <gsl/gsl_linalg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SET_DEVIATION 0.5 /* of a set's own scores from the pooled ones */
#define FARTHEST_SCORE 2.0
#define DOUBLINGS_APART 3.0 /* of the busy CPUs, between two of a set's points */

enum {
    ROUNDS = 8,
    DIGITS_KEPT = 3
};

typedef struct {
    const response_t *response;
    double variances[MOST_RESPONSE_POINTS]; /* of each point's error; more for an outlier */
    double factors[MOST_RESPONSE_POINTS * MOST_RESPONSE_POINTS]; /* Cholesky's, of the covariance */
} witness_t;

typedef struct {
    witness_t *witnesses;
    size_t witness_count;
    size_t cost_count;
    double model_variance; /* that a set's points share, and again that which each has to itself */
    double *precision;     /* a square matrix over the costs */
    double scores[SETTING_COUNT];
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

static void decompose_covariance(const pooling_t *pooling, witness_t *witness)
{
    const point_response_t *points = witness->response->points;
    size_t n = witness->response->count;

    for (size_t a = 0; a < n; a++)
        for (size_t b = 0; b < n; b++)
            witness->factors[a * n + b] =
                SET_DEVIATION * SET_DEVIATION *
                    dot(points[a].slopes, points[b].slopes, pooling->cost_count) +
                points[a].speed_slope * points[b].speed_slope + pooling->model_variance +
                (a == b ? witness->variances[a] : 0);
    decompose(witness->factors, n);
}

/* Adds a set's part to the precision, and to the right-hand side that `scores` holds meanwhile. */
static void add_witness(pooling_t *pooling, const witness_t *witness)
{
    const point_response_t *points = witness->response->points;
    size_t n = witness->response->count;

    for (size_t j = 0; j < pooling->cost_count; j++) {
        double weights[MOST_RESPONSE_POINTS] = {0};

        for (size_t i = 0; i < n; i++)
            weights[i] = points[i].slopes[j];
        solve(witness->factors, n, weights);
        for (size_t i = 0; i < n; i++) {
            pooling->scores[j] += weights[i] * points[i].miss;
            for (size_t k = 0; k < pooling->cost_count; k++)
                pooling->precision[j * pooling->cost_count + k] += weights[i] * points[i].slopes[k];
        }
    }
}

static void solve_scores(pooling_t *pooling)
{
    size_t n = pooling->cost_count;

    memset(pooling->scores, 0, sizeof pooling->scores);
    for (size_t i = 0; i < n * n; i++)
        pooling->precision[i] = i / n == i % n;
    for (size_t i = 0; i < pooling->witness_count; i++) {
        decompose_covariance(pooling, &pooling->witnesses[i]);
        add_witness(pooling, &pooling->witnesses[i]);
    }
    decompose(pooling->precision, n);
    solve(pooling->precision, n, pooling->scores);
}

/* Widens the error of each point that neither the scores nor the set's own terms explain. */
static void reweigh(const pooling_t *pooling, witness_t *witness)
{
    const point_response_t *points = witness->response->points;
    size_t n = witness->response->count;
    double pulls[MOST_RESPONSE_POINTS] = {0};

    for (size_t i = 0; i < n; i++)
        pulls[i] = points[i].miss - dot(points[i].slopes, pooling->scores, pooling->cost_count);
    solve(witness->factors, n, pulls);
    for (size_t i = 0; i < n; i++) {
        double error = witness->variances[i] * pulls[i];
        double plain = plain_variance(pooling, &points[i]);

        witness->variances[i] =
            fmax(plain, (DISCREPANCY_FREEDOM * plain + error * error) / (DISCREPANCY_FREEDOM + 1));
    }
}

static void estimate(pooling_t *pooling, const response_t *const *responses, pooled_costs_t *pooled)
{
    for (size_t i = 0; i < pooling->witness_count; i++) {
        pooling->witnesses[i].response = responses[i];
        for (size_t k = 0; k < responses[i]->count; k++)
            pooling->witnesses[i].variances[k] = plain_variance(pooling, &responses[i]->points[k]);
    }
    for (int round = 0; round < ROUNDS; round++) {
        solve_scores(pooling);
        for (size_t i = 0; i < pooling->witness_count; i++)
            reweigh(pooling, &pooling->witnesses[i]);
    }
    for (size_t j = 0; j < pooled->count; j++) {
        cost_t *cost = &pooled->costs[j];
        double score = fmin(fmax(pooling->scores[j], -FARTHEST_SCORE), FARTHEST_SCORE);

        cost->start = cost_rounded(cost->id, cost_value(cost, score), DIGITS_KEPT);
    }
}

bool pooling_estimate(const response_t *const *responses, size_t count, discrepancy_t discrepancy,
                      pooled_costs_t *pooled, failure_t *failure)
{
    if (count == 0 || pooled->count == 0)
        return true;

    pooling_t pooling = {
        .witnesses = calloc(count, sizeof(witness_t)),
        .witness_count = count,
        .cost_count = pooled->count,
        .model_variance =
            discrepancy_between(discrepancy, separation_from_unrelated(DOUBLINGS_APART)) / 2,
        .precision = calloc(pooled->count * pooled->count, sizeof(double))};
    bool ok = pooling.witnesses != NULL && pooling.precision != NULL;

    if (ok)
        estimate(&pooling, responses, pooled);
    free(pooling.witnesses);
    free(pooling.precision);
    return ok || fail_no_memory(failure);
}
