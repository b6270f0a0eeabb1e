/* The one sort of GSL's that the readers in formats/ use. See glib.h for the reason. */
#ifndef WALSIM_WEB_GSL_SORT_DOUBLE_H
#define WALSIM_WEB_GSL_SORT_DOUBLE_H

#include <stdlib.h>

static inline int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The stride is always 1. */
#define gsl_sort(values, stride, count) qsort(values, count, sizeof(double), compare_doubles)

#endif
