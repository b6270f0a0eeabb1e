/* Finds a quantile of Student's t by bisection of its distribution function. */
#include "sim/study/student.h"

#include <math.h>

enum {
    BISECTION_STEPS = 44
};

/* The share within t = sqrt(freedom) * tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
static double share_within(double angle, int freedom)
{
    const double cosine = cos(angle);
    double term = freedom % 2 == 0 ? 1 : cosine;
    double sum = 0;

    for (int power = freedom % 2; power <= freedom - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return freedom % 2 == 0 ? sin(angle) * sum : (angle + sin(angle) * sum) / M_PI_2;
}

double student_bound(double confidence, int freedom)
{
    double angle = M_PI_4;

    for (int i = 1; i <= BISECTION_STEPS; i++)
        angle += ldexp(share_within(angle, freedom) < confidence ? M_PI_4 : -M_PI_4, -i);
    return sqrt(freedom) * tan(angle);
}
