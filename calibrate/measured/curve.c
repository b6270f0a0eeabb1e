#include "calibrate/measured/curve.h"

#include <stdlib.h>

#include "calibrate/fit/points.h"
#include "cli/scenarios.h"
#include "formats/text_file.h"
#include "sim/study/recommend.h"

static bool is_locks(setting_id_t id)
{
    return id == SETTING_LOCKS;
}

/* Here the options only fill in what a row leaves out: a row must stay what was measured. */
static bool gather(const call_t *call, const runs_t *runs, points_t *points, failure_t *failure)
{
    layer_t weaker_options = call->settings;
    size_t count = 0;
    const layer_t **layers = call_layers(call, 0, &count, failure);

    if (layers == NULL)
        return false;
    weaker_options.origin = ORIGIN_FILE;
    layers[count - 1] = &weaker_options;
    const point_source_t source = {call->catalog, layers, count, false};
    const bool gathered = points_gather(&source, runs, 1, points, call->notes, failure);
    free(layers);
    return gathered;
}

/* The scenario of the point's first row, with the options on top as they usually are. */
static bool resolve_as_asked(const call_t *call, const runs_t *runs, const point_t *point,
                             scenario_t *scenario, failure_t *failure)
{
    const run_t *row = runs->rows;
    while (row->line != point->place.line)
        row++;
    return call_scenario(call, &row->settings, scenario, failure);
}

static size_t count_alike(const points_t *points, const scenario_t *scenario)
{
    size_t count = 0;
    for (size_t i = 0; i < points->count; i++)
        count += scenario_equal(&points->points[i].scenario, scenario, is_locks);
    return count;
}

/* Returns how many points the scenario has. */
static size_t choose_scenario(const call_t *call, const runs_t *runs, const points_t *points,
                              scenario_t *scenario)
{
    size_t most = 0;

    for (size_t i = 0; i < points->count; i++) {
        scenario_t asked;
        failure_t conflict; /* between the row and the options, which so do not agree */
        if (!resolve_as_asked(call, runs, &points->points[i], &asked, &conflict) ||
            !scenario_equal(&asked, &points->points[i].scenario, is_locks))
            continue;
        const size_t count = count_alike(points, &asked);
        if (count > most) {
            most = count;
            *scenario = asked;
        }
    }
    if (most > 0 && layer_find(&call->settings, SETTING_LOCKS) == NULL) {
        scenario->value[SETTING_LOCKS] = STOCK_LOCKS;
        scenario->origin[SETTING_LOCKS] = ORIGIN_DEFAULT;
    }
    return most;
}

static bool take_points(const call_t *call, const runs_t *runs, const points_t *points,
                        measurements_t *measured, scenario_t *scenario, failure_t *failure)
{
    const size_t count = choose_scenario(call, runs, points, scenario);

    if (count == 0) {
        notes_add(call->notes, "%s has no row with these settings, so nothing measured is shown",
                  runs->source);
        return call_scenario(call, NULL, scenario, failure);
    }
    measured->points = calloc(count, sizeof *measured->points);
    if (measured->points == NULL)
        return fail_no_memory(failure);
    for (const point_t *point = points->points; point < points->points + points->count; point++) {
        const double locks = point->scenario.value[SETTING_LOCKS];
        const double tps = point->measured[METRIC_TPS];
        if (scenario_equal(&point->scenario, scenario, is_locks))
            measured->points[measured->count++] =
                (chart_point_t){locks, cell_exact(locks), tps, tps, tps};
    }
    chart_points_sort(measured->points, measured->count);
    return true;
}

bool measurements_read(const call_t *call, const char *path, measurements_t *measured,
                       scenario_t *scenario, failure_t *failure)
{
    runs_t runs;
    points_t points = {0};

    if (!runs_read(path, NULL, RUNS_WITH_MEASUREMENTS, &runs, call->notes, failure))
        return false;
    measured->source = text_source_name(path);
    const bool taken = gather(call, &runs, &points, failure) &&
                       take_points(call, &runs, &points, measured, scenario, failure);
    points_free(&points);
    runs_free(&runs);
    return taken;
}
