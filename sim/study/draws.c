#include "sim/study/draws.h"

#include <gsl/gsl_eigen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/costs.h"

#define NOT_FITTED SIZE_MAX
#define ABOVE_ANY_VARIANCE 1e6

/* The costs of one scenario that are uncertain. */
typedef struct {
    setting_id_t ids[SETTING_COUNT];
    size_t fitted[SETTING_COUNT]; /* an index into the fit's costs, or NOT_FITTED */
    double deviations[SETTING_COUNT];
    size_t count;
} open_costs_t;

/* A cost is the fit's while it has the fit's value. Its owner may go by another name. */
static size_t find_fitted(const uncertainty_t *uncertainty, const scenario_t *scenario,
                          setting_id_t id)
{
    size_t found = NOT_FITTED;

    for (size_t i = uncertainty->cost_count; i-- > 0 && scenario->origin[id] == ORIGIN_FILE;) {
        const fitted_cost_t *cost = &uncertainty->costs[i];

        if (cost->id != id || fabs(cost->value - scenario->value[id]) > 1e-9 * cost->value)
            continue;
        if (strcmp(cost->owner, setting_owner(scenario, id)) == 0)
            return i;
        found = found == NOT_FITTED ? i : found;
    }
    return found;
}

static bool is_correlated(const uncertainty_t *uncertainty, size_t fitted)
{
    for (size_t other = 0; fitted != NOT_FITTED && other < uncertainty->cost_count; other++)
        if (other != fitted && *uncertainty_correlation(uncertainty, fitted, other) != 0)
            return true;
    return false;
}

static void add_open_costs(const uncertainty_t *uncertainty, const scenario_t *scenario,
                           bool correlated, open_costs_t *open)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        size_t fitted = find_fitted(uncertainty, scenario, id);

        if ((fitted == NOT_FITTED && !cost_is_open(scenario, id)) ||
            is_correlated(uncertainty, fitted) != correlated)
            continue;
        open->ids[open->count] = id;
        open->fitted[open->count] = fitted;
        open->deviations[open->count++] =
            fitted != NOT_FITTED ? uncertainty->costs[fitted].deviation : cost_prior_deviation(id);
    }
}

/*
 * The correlated costs stand together, so that each of the others keeps an axis to itself. Strewn
 * among them, those with equal priors could come out of the eigensolver in any rotation.
 */
static open_costs_t open_costs(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    open_costs_t open = {.count = 0};

    add_open_costs(uncertainty, scenario, true, &open);
    add_open_costs(uncertainty, scenario, false, &open);
    return open;
}

static double covariance(const uncertainty_t *uncertainty, const open_costs_t *open, size_t a,
                         size_t b)
{
    double correlation = a == b;

    if (a != b && open->fitted[a] != NOT_FITTED && open->fitted[b] != NOT_FITTED)
        correlation = *uncertainty_correlation(uncertainty, open->fitted[a], open->fitted[b]);
    return correlation * open->deviations[a] * open->deviations[b];
}

/* Only the runs correlate costs, so an axis along several is one that TPS responds to. */
static bool joins_costs(const gsl_matrix *axes, size_t axis)
{
    size_t count = 0;

    for (size_t i = 0; i < axes->size1; i++)
        count += fabs(gsl_matrix_get(axes, i, axis)) > 1e-3;
    return count > 1;
}

/*
 * Fills the columns of `axes` with the principal axes, each one deviation long. The first ones get
 * signs of their own, so those that TPS is known to respond to come first, and then the widest.
 */
static bool principal_axes(const uncertainty_t *uncertainty, const open_costs_t *open,
                           gsl_matrix *axes)
{
    size_t n = open->count;
    double variances[SETTING_COUNT];
    gsl_vector_view values = gsl_vector_view_array(variances, n);
    gsl_matrix *matrix = gsl_matrix_alloc(n, n);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(n);
    bool ok = matrix != NULL && workspace != NULL;

    if (ok) {
        for (size_t i = 0; i < n * n; i++)
            gsl_matrix_set(matrix, i / n, i % n, covariance(uncertainty, open, i / n, i % n));
        gsl_eigen_symmv(matrix, &values.vector, axes, workspace);
        /* Rounding in a file can leave a variance just below 0. */
        for (size_t i = 0; i < n * n; i++)
            *gsl_matrix_ptr(axes, i / n, i % n) *= sqrt(fmax(variances[i % n], 0));
        for (size_t axis = 0; axis < n; axis++)
            variances[axis] += joins_costs(axes, axis) ? ABOVE_ANY_VARIANCE : 0;
        gsl_eigen_symmv_sort(&values.vector, axes, GSL_EIGEN_SORT_VAL_DESC);
    }
    gsl_eigen_symmv_free(workspace);
    gsl_matrix_free(matrix);
    return ok;
}

/* An entry of Sylvester's Hadamard matrix. Its columns but the first are reused, signs scrambled.
 */
static double sign(size_t draw, size_t axis, size_t count)
{
    uint32_t column = (uint32_t)(axis % (count - 1) + 1);
    uint32_t scramble = (uint32_t)axis * 2654435761U;

    return __builtin_parity((uint32_t)draw & column) == __builtin_parity(scramble) ? 1 : -1;
}

void draws_add(const uncertainty_t *uncertainty, const scenario_t *scenario, size_t count,
               batch_t *batch)
{
    open_costs_t open = open_costs(uncertainty, scenario);
    gsl_matrix *axes = open.count > 0 ? gsl_matrix_alloc(open.count, open.count) : NULL;

    if (open.count > 0 && (axes == NULL || !principal_axes(uncertainty, &open, axes)))
        batch->out_of_memory = true;
    for (size_t draw = 0; draw < count && !batch->out_of_memory; draw++) {
        scenario_t variant = *scenario;

        for (size_t i = 0; i < open.count; i++) {
            setting_id_t id = open.ids[i];
            double shift = 0;

            for (size_t axis = 0; axis < open.count; axis++)
                shift += gsl_matrix_get(axes, i, axis) * sign(draw, axis, count);
            variant.value[id] = cost_shifted(id, scenario->value[id], shift);
        }
        batch_add(batch, &variant);
    }
    gsl_matrix_free(axes);
}

double draws_deviations(const result_t *results, size_t count, double *deviations)
{
    double mean = 0;

    for (size_t i = 0; i < count; i++)
        mean += log_tps(results[i].metric[METRIC_TPS]) / (double)count;
    for (size_t i = 0; i < count; i++)
        deviations[i] = log_tps(results[i].metric[METRIC_TPS]) - mean;
    return mean;
}

double draws_covariance(const double *a, const double *b, size_t count)
{
    double sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum / (double)count;
}

double draws_noise(const result_t *result, size_t count)
{
    return pow(result_error(result), 2) * result->replications * (1 - 1 / (double)count);
}
