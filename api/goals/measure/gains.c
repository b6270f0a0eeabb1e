#include "api/goals/measure/gains.h"

#include <math.h>

#include "api/columns.h"
#include "calibrate/fit/points.h"

static bool is_of_build(setting_id_t id)
{
    return setting(id)->group == GROUP_BUILD;
}

static void put_both(walsim_table_t *table, repeats_t base, repeats_t patch)
{
    const measured_gain_t gain = measured_gain(base, patch);

    table_put(table, "tps_base", cell_number(exp(base.mean)));
    table_put(table, "tps", cell_number(exp(patch.mean)));
    put_gain(table, (gain_t){.value = gain.value, .low = gain.low, .high = gain.high});
}

/* The first point of a measurement with this work, or NULL. */
static const bench_point_t *first_like(const measurement_t *measurement, const scenario_t *scenario,
                                       bool (*ignored)(setting_id_t))
{
    for (size_t i = 0; i < measurement->point_count; i++)
        if (scenario_equal(&measurement->points[i].scenario, scenario, ignored))
            return &measurement->points[i];
    return NULL;
}

static void put_build(walsim_table_t *table, const GArray *runs, const measurement_t *base,
                      const measurement_t *patch, const setting_list_t *varied)
{
    for (const bench_point_t *point = patch->points; point < patch->points + patch->point_count;
         point++) {
        const bench_point_t *partner = first_like(base, &point->scenario, NULL);

        partner = partner != NULL ? partner : first_like(base, &point->scenario, is_of_build);
        if (partner == NULL || first_like(patch, &point->scenario, NULL) != point)
            continue;
        const repeats_t before = repeats_of(runs, base->options, &partner->scenario);
        const repeats_t after = repeats_of(runs, patch->options, &point->scenario);
        if (before.count == 0 || after.count == 0)
            continue;
        table_add_row(table);
        table_put(table, "build", cell_text(patch->options->build));
        table_put(table, "script", cell_text(patch->options->script));
        put_settings(table, &point->scenario, varied);
        put_both(table, before, after);
    }
}

void put_measured_gains(walsim_table_t *table, const GArray *runs,
                        const measurement_t *measurements, size_t count,
                        const setting_list_t *varied)
{
    for (const measurement_t *patch = measurements; patch < measurements + count; patch++) {
        const measurement_t *base = measurements;

        while (base->options->script != patch->options->script)
            base++;
        if (base != patch)
            put_build(table, runs, base, patch, varied);
    }
}
