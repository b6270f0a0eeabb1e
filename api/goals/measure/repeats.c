#include "api/goals/measure/repeats.h"

#include "calibrate/fit/points.h"

repeats_t repeats_of(const GArray *runs, const measure_options_t *measurement,
                     const scenario_t *scenario)
{
    repeats_t repeats = {0};

    for (guint i = 0; i < runs->len; i++) {
        const measured_run_t *run = &g_array_index(runs, measured_run_t, i);

        if ((measurement == NULL || run->measurement == measurement) &&
            scenario_equal(&run->point->scenario, scenario, NULL))
            repeats_add(&repeats, run->tps);
    }
    return repeats;
}
