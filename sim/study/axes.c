#include "sim/study/axes.h"

#include <gsl/gsl_eigen.h>
#include <math.h>

#define ABOVE_ANY_VARIANCE 1e6

/* Only the runs correlate costs, so an axis along several is one that TPS responds to. */
static bool joins_costs(const gsl_matrix *axes, size_t axis)
{
    size_t count = 0;

    for (size_t i = 0; i < axes->size1; i++)
        count += fabs(gsl_matrix_get(axes, i, axis)) > 1e-3;
    return count > 1;
}

bool principal_axes(double *matrix, size_t n)
{
    gsl_matrix_view covariance = gsl_matrix_view_array(matrix, n, n);
    gsl_vector *variances = gsl_vector_alloc(n);
    gsl_matrix *axes = gsl_matrix_alloc(n, n);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(n);
    const bool ok = variances != NULL && axes != NULL && workspace != NULL;

    if (ok) {
        gsl_eigen_symmv(&covariance.matrix, variances, axes, workspace);
        /* Rounding in a file can leave a variance just below 0. */
        for (size_t i = 0; i < n * n; i++)
            *gsl_matrix_ptr(axes, i / n, i % n) *= sqrt(fmax(gsl_vector_get(variances, i % n), 0));
        for (size_t axis = 0; axis < n; axis++)
            *gsl_vector_ptr(variances, axis) += joins_costs(axes, axis) ? ABOVE_ANY_VARIANCE : 0;
        gsl_eigen_symmv_sort(variances, axes, GSL_EIGEN_SORT_VAL_DESC);
        gsl_matrix_memcpy(&covariance.matrix, axes);
    }
    gsl_eigen_symmv_free(workspace);
    gsl_matrix_free(axes);
    gsl_vector_free(variances);
    return ok;
}
