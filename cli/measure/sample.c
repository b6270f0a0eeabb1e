#include "cli/measure/sample.h"

#include <math.h>

#include "calibrate/fit/points.h"

sample_t sample_of(const GArray *runs, const measure_options_t *measurement,
                   const scenario_t *scenario)
{
    sample_t sample = {0};
    double squares = 0;
    double slowest = INFINITY;
    double fastest = 0;

    for (guint i = 0; i < runs->len; i++) {
        const measured_run_t *run = &g_array_index(runs, measured_run_t, i);

        if ((measurement != NULL && run->measurement != measurement) ||
            !scenario_equal(&run->point->scenario, scenario, NULL))
            continue;
        const double deviation = log(run->tps) - sample.mean;
        sample.mean += deviation / ++sample.count;
        squares += deviation * (log(run->tps) - sample.mean);
        slowest = fmin(slowest, run->tps);
        fastest = fmax(fastest, run->tps);
    }
    sample.error_squared = sample.count > 1 ? squares / (sample.count - 1) / sample.count : NAN;
    sample.range = log(fastest / slowest);
    return sample;
}
