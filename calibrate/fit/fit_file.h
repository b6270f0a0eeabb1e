/* A fit as a scenario file. */
#ifndef WALSIM_CALIBRATE_FIT_FIT_FILE_H
#define WALSIM_CALIBRATE_FIT_FIT_FILE_H

#include <stdio.h>

#include "calibrate/fit/fit.h"

/*
 * `catalog` is the one that resolved the fit's points. The text names the user's own machine and
 * workload files so that they can be found from `path`, or from the working directory if that is
 * "".
 */
void fit_write(const fit_t *fit, catalog_t *catalog, const char *path, FILE *stream);

/* The same to a file. An earlier file survives a failure. */
bool fit_file_write(const fit_t *fit, catalog_t *catalog, const char *path, failure_t *failure);

#endif
