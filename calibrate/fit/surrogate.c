/*
 * Solves the linearized problem with GSL's nonlinear least squares. The robust losses and the
 * bounds keep it from being an ordinary linear regression.
 *
 * There is one residual for each observation and two for each cost. The first of those is the
 * cost's prior. The second is a steep penalty for leaving its bounds, because GSL's solver takes no
 * constraints.
 */
#include "calibrate/fit/surrogate.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

#define KNEE 1.5 /* in tolerances: where a robust loss stops being quadratic */
#define BOUND_PENALTY 100.0

enum {
    MAX_ITERATIONS = 200
};

typedef struct {
    const problem_t *problem;
    const trial_t *trial;
    double radius;
} surrogate_t;

/* A residual, and its derivative with respect to the raw error. */
typedef struct {
    double value;
    double derivative;
} residual_t;

/*
 * Turns an error into a residual whose square is a robust loss. TPS has the pseudo-Huber loss,
 * which is convex, so even a large error still pulls on the fit. Counters have the Cauchy loss, so
 * a counter that the model cannot match is given less weight.
 */
static residual_t robust(const fit_observation_t *observation, double miss)
{
    bool tps = observation->metric == METRIC_TPS;
    double knee = KNEE * observation->tolerance;
    double x = miss / knee;

    if (fabs(x) < 1e-4)
        return (residual_t){miss / observation->tolerance, 1 / observation->tolerance};

    double root = copysign(sqrt(tps ? 2 * (hypot(1, x) - 1) : log1p(x * x)), x);
    double influence = tps ? x / hypot(1, x) : x / (1 + x * x);
    return (residual_t){KNEE * root, influence / root / observation->tolerance};
}

static residual_t residual_at(const problem_t *problem, const trial_t *trial, size_t index,
                              const gsl_vector *z_scores)
{
    const fit_observation_t *observation = &problem->observations[index];
    const double *slopes = problem_slopes(problem, index);
    double value = result_on_scale(&trial->results[observation->point], observation->metric);

    for (size_t j = 0; j < problem->cost_count; j++)
        value += slopes[j] * (gsl_vector_get(z_scores, j) - trial->z_scores[j]);
    return robust(observation, value - observation->target);
}

static double bounded(const surrogate_t *surrogate, size_t j, double z)
{
    const cost_t *cost = &surrogate->problem->costs[j];
    double here = surrogate->trial->z_scores[j];

    z = fmin(fmax(z, here - surrogate->radius), here + surrogate->radius);
    return fmin(fmax(z, cost_min_z(cost)), cost_max_z(cost));
}

static int residuals(const gsl_vector *z_scores, void *context, gsl_vector *values)
{
    const surrogate_t *surrogate = context;
    const problem_t *problem = surrogate->problem;
    size_t row = 0;

    for (; row < problem->observation_count; row++)
        gsl_vector_set(values, row, residual_at(problem, surrogate->trial, row, z_scores).value);
    for (size_t j = 0; j < problem->cost_count; j++) {
        double z = gsl_vector_get(z_scores, j);

        gsl_vector_set(values, row++, z);
        gsl_vector_set(values, row++, BOUND_PENALTY * (z - bounded(surrogate, j, z)));
    }
    return GSL_SUCCESS;
}

static int jacobian(const gsl_vector *z_scores, void *context, gsl_matrix *matrix)
{
    const surrogate_t *surrogate = context;
    const problem_t *problem = surrogate->problem;
    size_t row = 0;

    gsl_matrix_set_zero(matrix);
    for (; row < problem->observation_count; row++) {
        double derivative = residual_at(problem, surrogate->trial, row, z_scores).derivative;

        for (size_t j = 0; j < problem->cost_count; j++)
            gsl_matrix_set(matrix, row, j, derivative * problem_slopes(problem, row)[j]);
    }
    for (size_t j = 0; j < problem->cost_count; j++) {
        double z = gsl_vector_get(z_scores, j);

        gsl_matrix_set(matrix, row++, j, 1);
        gsl_matrix_set(matrix, row++, j, z != bounded(surrogate, j, z) ? BOUND_PENALTY : 0);
    }
    return GSL_SUCCESS;
}

double surrogate_loss(const problem_t *problem, const trial_t *trial, const double *z_scores)
{
    gsl_vector_const_view view = gsl_vector_const_view_array(z_scores, problem->cost_count);
    double loss = 0;

    for (size_t i = 0; i < problem->observation_count; i++)
        loss += pow(residual_at(problem, trial, i, &view.vector).value, 2);
    for (size_t j = 0; j < problem->cost_count; j++)
        loss += z_scores[j] * z_scores[j];
    return loss;
}

/* Returns a solver that starts at the trial, or NULL. `function` must outlive it. */
static gsl_multifit_nlinear_workspace *solver_open(surrogate_t *surrogate,
                                                   gsl_multifit_nlinear_fdf *function)
{
    const problem_t *problem = surrogate->problem;
    gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
    gsl_vector_const_view start =
        gsl_vector_const_view_array(surrogate->trial->z_scores, problem->cost_count);

    *function =
        (gsl_multifit_nlinear_fdf){.f = residuals,
                                   .df = jacobian,
                                   .n = problem->observation_count + 2 * problem->cost_count,
                                   .p = problem->cost_count,
                                   .params = surrogate};
    parameters.scale = gsl_multifit_nlinear_scale_levenberg; /* z-scores need no scaling */

    gsl_multifit_nlinear_workspace *solver = gsl_multifit_nlinear_alloc(
        gsl_multifit_nlinear_trust, &parameters, function->n, function->p);
    if (solver != NULL)
        gsl_multifit_nlinear_init(&start.vector, function, solver);
    return solver;
}

bool surrogate_solve(const problem_t *problem, const trial_t *trial, double radius,
                     double *z_scores, failure_t *failure)
{
    surrogate_t surrogate = {problem, trial, radius};
    gsl_multifit_nlinear_fdf function;
    gsl_multifit_nlinear_workspace *solver = solver_open(&surrogate, &function);
    int reason = 0;

    if (solver == NULL)
        return fail_no_memory(failure);
    /* The status is ignored: the result is no worse than the start, and the caller tests it. */
    (void)gsl_multifit_nlinear_driver(MAX_ITERATIONS, 1e-6, 1e-7, 0, NULL, NULL, &reason, solver);
    for (size_t j = 0; j < problem->cost_count; j++) {
        double z = gsl_vector_get(gsl_multifit_nlinear_position(solver), j);

        z_scores[j] = bounded(&surrogate, j, fabs(z) < 1e-4 ? 0 : z);
    }
    gsl_multifit_nlinear_free(solver);
    return true;
}

bool surrogate_covariance(const problem_t *problem, const trial_t *trial, double *covariance,
                          failure_t *failure)
{
    surrogate_t surrogate = {problem, trial, INFINITY};
    gsl_multifit_nlinear_fdf function;
    gsl_multifit_nlinear_workspace *solver = solver_open(&surrogate, &function);
    gsl_matrix_view view =
        gsl_matrix_view_array(covariance, problem->cost_count, problem->cost_count);

    if (solver == NULL)
        return fail_no_memory(failure);
    /*
     * Invert J'J ourselves, because gsl_multifit_nlinear_covar crashes if memory runs out. The rows
     * of the priors give J full rank.
     */
    gsl_blas_dsyrk(CblasLower, CblasTrans, 1, gsl_multifit_nlinear_jac(solver), 0, &view.matrix);
    gsl_multifit_nlinear_free(solver);
    return (gsl_linalg_cholesky_decomp1(&view.matrix) == 0 &&
            gsl_linalg_cholesky_invert(&view.matrix) == 0) ||
           fail(failure, FAILURE_SYSTEM, "the fit's covariance is singular");
}
