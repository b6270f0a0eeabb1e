/* The runs that have ended, and the repeats of one scenario among them. */
#ifndef WALSIM_CLI_MEASURE_SAMPLE_H
#define WALSIM_CLI_MEASURE_SAMPLE_H

#include "calibrate/measure/measure.h"

typedef struct {
    const bench_point_t *point;
    const measure_options_t *measurement;
    double tps;
} measured_run_t;

/* Of the logarithm of TPS. */
typedef struct {
    double count;
    double mean;
    double error_squared; /* NAN with one run */
    double range;         /* from the slowest run to the fastest */
} sample_t;

/* `runs` holds measured_run_t. With NULL for `measurement`, the runs of all builds count. */
sample_t sample_of(const GArray *runs, const measure_options_t *measurement,
                   const scenario_t *scenario);

#endif
