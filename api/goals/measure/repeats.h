/* The runs that have ended, and the repeats of one scenario among them. */
#ifndef WALSIM_API_GOALS_MEASURE_REPEATS_H
#define WALSIM_API_GOALS_MEASURE_REPEATS_H

#include "calibrate/measure/measure.h"
#include "sim/stats/measured_gain.h"

typedef struct {
    const bench_point_t *point;
    const measure_options_t *measurement;
    double tps;
} measured_run_t;

/* `runs` holds measured_run_t. With NULL for `measurement`, the runs of all builds count. */
repeats_t repeats_of(const GArray *runs, const measure_options_t *measurement,
                     const scenario_t *scenario);

#endif
