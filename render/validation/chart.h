/* A data set's measured and predicted TPS, as an SVG picture. */
#ifndef WALSIM_RENDER_VALIDATION_CHART_H
#define WALSIM_RENDER_VALIDATION_CHART_H

#include "base/failure.h"

/* `set` is a row of the table "sets" of a validation's answer. A set with no points gets no file.
 */
bool validation_chart_write(const walsim_answer_t *answer, size_t set, const char *path,
                            failure_t *failure);

#endif
