/* What sim/ works out for itself, against GSL. */
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* the library has a function of this name */

#include "sim/stats/samples.h"
#include "sim/study/student.h"

static void students_bound_is_gsls(void **state)
{
    (void)state;
    for (int freedom = 1; freedom < 10000; freedom += 1 + freedom / 4)
        assert_true(fabs(student_bound(0.975, freedom) / gsl_cdf_tdist_Pinv(0.9875, freedom) - 1) <
                    1e-7);
}

static void the_cholesky_factor_gives_the_covariance_back(void **state)
{
    static const double covariance[4][4] = {
        {9, 0, 0, 0}, {0, 2, -1, 0.3}, {0, -1, 1, 0.1}, {0, 0.3, 0.1, 0.5}};
    double factor[16];
    (void)state;

    memcpy(factor, covariance, sizeof factor);
    cholesky(factor, 4);
    for (size_t row = 0; row < 4; row++)
        for (size_t column = 0; column <= row; column++) {
            double sum = 0;

            for (size_t k = 0; k <= column; k++)
                sum += factor[row * 4 + k] * factor[column * 4 + k];
            assert_true(fabs(sum - covariance[row][column]) < 1e-12);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(students_bound_is_gsls),
        cmocka_unit_test(the_cholesky_factor_gives_the_covariance_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
