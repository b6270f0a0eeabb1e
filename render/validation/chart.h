/* A data set's measured and predicted TPS, as an SVG picture. */
#ifndef WALSIM_RENDER_VALIDATION_CHART_H
#define WALSIM_RENDER_VALIDATION_CHART_H

#include "calibrate/validate/validation.h"

bool validation_chart_write(const validation_t *validation, const char *title, const char *path,
                            failure_t *failure);

#endif
