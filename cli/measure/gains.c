#include "cli/measure/gains.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "api/columns.h"
#include "calibrate/fit/points.h"

static bool is_of_build(setting_id_t id)
{
    return setting(id)->group == GROUP_BUILD;
}

/* Welch's interval. */
static void put_gain(output_table_t *table, sample_t base, sample_t patch)
{
    const double variance = base.error_squared + patch.error_squared;
    const double freedom = pow(variance, 2) / (pow(base.error_squared, 2) / (base.count - 1) +
                                               pow(patch.error_squared, 2) / (patch.count - 1));
    const double half = freedom >= 1 ? gsl_cdf_tdist_Pinv(0.975, freedom) * sqrt(variance) : NAN;

    table_put(table, NULL, "base TPS", cell_number(exp(base.mean)));
    table_put(table, NULL, "TPS", cell_number(exp(patch.mean)));
    table_put(table, NULL, "gain", cell_gain(expm1(patch.mean - base.mean)));
    table_put(table, NULL, "low", cell_gain(expm1(patch.mean - base.mean - half)));
    table_put(table, NULL, "high", cell_gain(expm1(patch.mean - base.mean + half)));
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

static void put_build(output_table_t *table, const GArray *runs, const measurement_t *base,
                      const measurement_t *patch, const setting_list_t *varied)
{
    for (const bench_point_t *point = patch->points; point < patch->points + patch->point_count;
         point++) {
        const bench_point_t *partner = first_like(base, &point->scenario, NULL);

        partner = partner != NULL ? partner : first_like(base, &point->scenario, is_of_build);
        if (partner == NULL || first_like(patch, &point->scenario, NULL) != point)
            continue;
        const sample_t before = sample_of(runs, base->options, &partner->scenario);
        const sample_t after = sample_of(runs, patch->options, &point->scenario);
        if (before.count == 0 || after.count == 0)
            continue;
        table_add_row(table);
        table_put(table, NULL, "build", cell_text(patch->options->build));
        table_put(table, NULL, patch->options->script != NULL ? "script" : NULL,
                  cell_text(patch->options->script));
        put_settings(table, &point->scenario, varied);
        put_gain(table, before, after);
    }
}

void put_measured_gains(output_table_t *table, const GArray *runs,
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
