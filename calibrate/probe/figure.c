/* Summarizes the rounds of one cost by their median and quartiles. */
#include "calibrate/probe/figure.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "scenario/costs.h"

#define MAX_SPREAD 0.3

enum {
    DIGITS = 3
};

double figure_rounded(setting_id_t id, double value)
{
    /* cost_rounded would hide how far beyond its limits a figure is. */
    if (value >= setting(id)->min && value <= setting(id)->max)
        return cost_rounded(id, value, DIGITS);
    char text[32];
    (void)snprintf(text, sizeof text, "%.*e", DIGITS - 1, fmax(value, 0));
    return strtod(text, NULL);
}

figure_t figure_of(setting_id_t id, double *values, size_t count)
{
    figure_t figure = {0};
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i]))
            values[figure.rounds++] = values[i];
    }
    figure.is_mostly_missing = 2 * figure.rounds < count;
    if (figure.rounds == 0)
        return figure;

    const setting_t *kind = setting(id);
    gsl_sort(values, 1, figure.rounds);
    figure.low = gsl_stats_quantile_from_sorted_data(values, 1, figure.rounds, 0.25);
    figure.median = gsl_stats_median_from_sorted_data(values, 1, figure.rounds);
    figure.high = gsl_stats_quantile_from_sorted_data(values, 1, figure.rounds, 0.75);
    figure.is_at_limit = figure.median < kind->min || figure.median > kind->max;
    figure.value = fmin(fmax(figure_rounded(id, figure.median), kind->min), kind->max);
    return figure;
}

double figure_spread(const figure_t *figure)
{
    return figure->rounds > 1 && figure->median > 0 ? (figure->high - figure->low) / figure->median
                                                    : NAN;
}

bool figure_is_unsteady(const figure_t *figure)
{
    return figure_spread(figure) > MAX_SPREAD;
}

value_text_t figure_text(setting_id_t id, double value)
{
    return value_format(setting(id), figure_rounded(id, value));
}
