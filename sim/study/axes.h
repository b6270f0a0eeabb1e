/* The principal axes of a covariance. */
#ifndef WALSIM_SIM_STUDY_AXES_H
#define WALSIM_SIM_STUDY_AXES_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Replaces an n by n covariance, row by row, with its principal axes as columns, each one deviation
 * long. Those along several costs come first, and then the widest. False without memory.
 */
bool principal_axes(double *matrix, size_t n);

#endif
