/* Jacobi's method. GSL has better ones, but a browser has no GSL, and must draw the same costs. */
#include "sim/study/axes.h"

#include <math.h>
#include <stdlib.h>

#define ABOVE_ANY_VARIANCE 1e6
#define NEGLIGIBLE 1e-14

enum {
    MOST_SWEEPS = 50
};

/* Turns two rows or two columns, of n elements each `step` apart, in their plane. */
static void rotate(double *a, double *b, size_t n, size_t step, double cosine, double sine)
{
    for (size_t i = 0; i < n * step; i += step) {
        const double first = a[i];

        a[i] = cosine * first - sine * b[i];
        b[i] = sine * first + cosine * b[i];
    }
}

/* Clears each element off the diagonal in turn. Returns whether any was left. */
static bool sweep(double *matrix, double *axes, size_t n)
{
    bool turned = false;

    for (size_t p = 0; p < n; p++) {
        for (size_t q = p + 1; q < n; q++) {
            if (fabs(matrix[p * n + q]) < NEGLIGIBLE)
                continue;
            const double ratio = (matrix[q * n + q] - matrix[p * n + p]) / (2 * matrix[p * n + q]);
            const double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
            const double cosine = 1 / sqrt(1 + tangent * tangent);

            rotate(matrix + p, matrix + q, n, n, cosine, tangent * cosine);
            rotate(matrix + p * n, matrix + q * n, n, 1, cosine, tangent * cosine);
            rotate(axes + p, axes + q, n, n, cosine, tangent * cosine);
            turned = true;
        }
    }
    return turned;
}

/* Only the runs correlate costs, so an axis along several is one that TPS responds to. */
static bool joins_costs(const double *axes, size_t n, size_t axis)
{
    size_t count = 0;

    for (size_t i = 0; i < n; i++)
        count += fabs(axes[i * n + axis]) > 1e-3;
    return count > 1;
}

bool principal_axes(double *matrix, size_t n)
{
    double *axes = calloc(n * n + n, sizeof *axes);

    if (axes == NULL)
        return false;
    double *ranks = axes + n * n;
    for (size_t i = 0; i < n; i++)
        axes[i * n + i] = 1;
    for (int i = 0; i < MOST_SWEEPS && sweep(matrix, axes, n); i++)
        continue;

    for (size_t axis = 0; axis < n; axis++) {
        /* Rounding in a file can leave a variance just below 0. */
        const double variance = fmax(matrix[axis * n + axis], 0);

        for (size_t i = 0; i < n; i++)
            axes[i * n + axis] *= sqrt(variance);
        ranks[axis] = variance + (joins_costs(axes, n, axis) ? ABOVE_ANY_VARIANCE : 0);
    }
    for (size_t column = 0; column < n; column++) {
        size_t next = 0;

        for (size_t axis = 1; axis < n; axis++)
            next = ranks[axis] > ranks[next] ? axis : next;
        ranks[next] = -1;
        for (size_t i = 0; i < n; i++)
            matrix[i * n + column] = axes[i * n + next];
    }
    free(axes);
    return true;
}
