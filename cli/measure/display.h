/* Tells what a measurement will do, and shows its runs as they finish. */
#ifndef WALSIM_CLI_MEASURE_DISPLAY_H
#define WALSIM_CLI_MEASURE_DISPLAY_H

#include "calibrate/measure/measure.h"
#include "cli/command.h"
#include "scenario/setting_list.h"

/* What the finished runs are shown in. */
typedef struct {
    call_t *call;
    output_table_t table;
    setting_list_t varied;
    size_t planned;
    GArray *runs;       /* of measured_run_t */
    notes_t deviations; /* where the runs were not as planned */
} display_t;

/* Returns the number of runs. */
size_t display_plan(const measurement_t *measurement);

/* Has the type of a measurement's on_run. `context` is the display_t. */
void display_run(void *context, const measure_options_t *options, const bench_point_t *point,
                 const run_t *run);

#endif
