/* What sim/study works out for itself, against GSL. */
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "sim/study/axes.h"
#include "sim/study/student.h"

static void students_bound_is_gsls(void **state)
{
    (void)state;
    for (int freedom = 1; freedom < 10000; freedom += 1 + freedom / 4)
        assert_true(fabs(student_bound(0.975, freedom) / gsl_cdf_tdist_Pinv(0.9875, freedom) - 1) <
                    1e-7);
}

static void the_axes_give_the_covariance_back(void **state)
{
    static const double covariance[4][4] = {
        {9, 0, 0, 0}, {0, 2, -1, 0.3}, {0, -1, 1, 0.1}, {0, 0.3, 0.1, 0.5}};
    double axes[16];
    (void)state;

    memcpy(axes, covariance, sizeof axes);
    assert_true(principal_axes(axes, 4));
    for (size_t i = 0; i < 16; i++) {
        double sum = 0;

        for (size_t axis = 0; axis < 4; axis++)
            sum += axes[i / 4 * 4 + axis] * axes[i % 4 * 4 + axis];
        assert_true(fabs(sum - covariance[i / 4][i % 4]) < 1e-12);
    }
    assert_true(axes[3] == 3); /* the cost that stands alone comes last */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(students_bound_is_gsls),
        cmocka_unit_test(the_axes_give_the_covariance_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
