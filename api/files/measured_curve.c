#include "api/files/measured_curve.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/io/text_file.h"
#include "calibrate/fit/points.h"
#include "sim/advice/recommend.h"

static bool is_locks(setting_id_t id)
{
    return id == SETTING_LOCKS;
}

/* Here the options only fill in what a row leaves out: a row must stay what was measured. */
static bool gather(const question_t *question, const runs_t *runs, points_t *points,
                   failure_t *failure)
{
    layer_t weaker_options = question->settings;
    size_t count = 0;
    const layer_t **layers = question_layers(question, 0, &count, failure);

    if (layers == NULL)
        return false;
    weaker_options.origin = ORIGIN_FILE;
    layers[count - 1] = &weaker_options;
    const point_source_t source = {question->walsim->catalog, layers, count, false};
    const bool gathered = points_gather(&source, runs, 1, points, question->study.notes, failure);
    free(layers);
    return gathered;
}

/* The scenario of the point's first row, with the options on top as they usually are. */
static bool resolve_as_asked(const question_t *question, const runs_t *runs, const point_t *point,
                             scenario_t *scenario, failure_t *failure)
{
    const run_t *row = runs->rows;
    while (row->line != point->place.line)
        row++;
    return question_resolve(question, &row->settings, scenario, failure);
}

static size_t count_alike(const points_t *points, const scenario_t *scenario)
{
    size_t count = 0;
    for (size_t i = 0; i < points->count; i++)
        count += scenario_equal(&points->points[i].scenario, scenario, is_locks);
    return count;
}

/* Returns how many points the scenario has. */
static size_t choose_scenario(const question_t *question, const runs_t *runs,
                              const points_t *points, scenario_t *scenario)
{
    size_t most = 0;

    for (size_t i = 0; i < points->count; i++) {
        scenario_t asked;
        failure_t conflict; /* between the row and the options, which so do not agree */
        if (!resolve_as_asked(question, runs, &points->points[i], &asked, &conflict) ||
            !scenario_equal(&asked, &points->points[i].scenario, is_locks))
            continue;
        const size_t count = count_alike(points, &asked);
        /* One client tells nothing of contention, so a busier curve wins, however few its counts.
         */
        const double more_clients =
            most > 0 ? asked.value[SETTING_CLIENTS] - scenario->value[SETTING_CLIENTS] : 1;
        const bool is_better = more_clients != 0 ? more_clients > 0 : count > most;
        if ((count > 1) != (most > 1) ? count > 1 : is_better) {
            most = count;
            *scenario = asked;
        }
    }
    if (most > 0 && layer_find(&question->settings, SETTING_LOCKS) == NULL) {
        scenario->value[SETTING_LOCKS] = STOCK_LOCKS;
        scenario->origin[SETTING_LOCKS] = ORIGIN_DEFAULT;
    }
    return most;
}

static bool take_points(const question_t *question, const runs_t *runs, const points_t *points,
                        walsim_table_t *curve, scenario_t *scenario, measured_t *nearest,
                        failure_t *failure)
{
    const size_t count = choose_scenario(question, runs, points, scenario);
    double least = INFINITY;

    if (count == 0) {
        notes_add(question->study.notes,
                  "%s has no row with these settings, so nothing measured is shown", runs->source);
        return question_resolve(question, NULL, scenario, failure);
    }

    for (const point_t *point = points->points; point < points->points + points->count; point++) {
        const double locks = point->scenario.value[SETTING_LOCKS];
        const double tps = point->measured[METRIC_TPS];
        const double distance = fabs(log(locks / scenario->value[SETTING_LOCKS]));

        if (!scenario_equal(&point->scenario, scenario, is_locks))
            continue;
        table_add_row(curve);
        table_put(curve, "locks", cell_exact(locks));
        table_put(curve, "tps", cell_number(tps));
        table_put(curve, "source", cell_text(runs->source));
        if (distance < least) {
            least = distance;
            nearest->scenario = point->scenario;
            memcpy(nearest->evidence.metric, point->measured, sizeof point->measured);
        }
    }

    return true;
}

bool measured_curve_read(const question_t *question, const char *path, walsim_table_t *curve,
                         scenario_t *scenario, measured_t *nearest, failure_t *failure)
{
    runs_t runs;
    points_t points = {0};

    if (!runs_read(path, question->walsim->host.encoding, RUNS_WITH_MEASUREMENTS, &runs,
                   question->study.notes, failure))
        return false;

    const bool taken = gather(question, &runs, &points, failure) &&
                       take_points(question, &runs, &points, curve, scenario, nearest, failure);
    points_free(&points);
    runs_free(&runs);
    return taken;
}
