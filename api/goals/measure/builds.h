/* The builds and the scripts that one call of measure compares. */
#ifndef WALSIM_API_GOALS_MEASURE_BUILDS_H
#define WALSIM_API_GOALS_MEASURE_BUILDS_H

#include "api/files.h"
#include "calibrate/measure/measure.h"

/* One measurement for each build and script. Starts out as {0}. */
typedef struct {
    measure_options_t *options;
    size_t count;
} builds_t;

/* Copies `common` for each, with its own programs, labels and scenarios. Free them in any case.
 * `plan` has no rows if there is none, and must outlast them. */
bool builds_read(question_t *question, const measure_options_t *common, const runs_t *plan,
                 builds_t *builds, failure_t *failure);

void builds_free(builds_t *builds);

#endif
