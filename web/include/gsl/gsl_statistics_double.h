/* The one statistic of GSL's that the readers in formats/ use. See glib.h for the reason. */
#ifndef WALSIM_WEB_GSL_STATISTICS_DOUBLE_H
#define WALSIM_WEB_GSL_STATISTICS_DOUBLE_H

#include <gsl/gsl_sort_double.h>

static inline double gsl_stats_median(double *values, size_t stride, size_t count)
{
    (void)stride;
    gsl_sort(values, stride, count);
    return count > 0 ? (values[(count - 1) / 2] + values[count / 2]) / 2 : 0;
}

#endif
