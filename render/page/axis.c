#include "render/page/axis.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_STEPS = 6
};

axis_t axis_covering(double low, double high)
{
    low = fmin(low, 0);
    high = fmax(high, 0);
    if (high == low)
        return (axis_t){.step = 1, .last = 1};

    double step = pow(10, floor(log10((high - low) / MOST_STEPS)));
    for (int i = 0; step * MOST_STEPS < high - low; i++)
        step *= i == 1 ? 2.5 : 2;
    return (axis_t){step, (int)floor(low / step), (int)ceil(high / step)};
}

double axis_share(axis_t axis, double value)
{
    return fmin(1, fmax(0, (value / axis.step - axis.first) / (axis.last - axis.first)));
}

spelling_t spell_briefly(double value)
{
    static const char *const suffixes[] = {"", "k", "M", "G"};
    size_t suffix = 0;
    spelling_t spelling;

    for (; fabs(value) >= 999.5 && suffix + 1 < sizeof suffixes / sizeof *suffixes; suffix++)
        value /= 1000;
    snprintf(spelling.text, sizeof spelling.text, "%.3g%s", value, suffixes[suffix]);
    return spelling;
}
