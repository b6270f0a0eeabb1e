/* Tells what a measurement will do, and keeps its runs as they finish. */
#ifndef WALSIM_API_GOALS_MEASURE_PROGRESS_H
#define WALSIM_API_GOALS_MEASURE_PROGRESS_H

#include "api/files.h"
#include "calibrate/measure/measure.h"

/* What is known of the measurement so far. */
typedef struct {
    walsim_t *walsim;
    answer_t *answer; /* gets a row for each run */
    setting_list_t varied;
    size_t planned;
    GArray *runs;       /* of measured_run_t */
    notes_t deviations; /* where the runs were not as planned */
} measure_log_t;

/* Says what will be done and created. Returns the number of runs. */
size_t log_plan(walsim_t *walsim, const measurement_t *measurements, size_t count);

/* Has the type of a measurement's on_run. `context` is the measure_log_t. */
void log_run(void *context, const measure_options_t *options, const bench_point_t *point,
             const run_t *run);

#endif
