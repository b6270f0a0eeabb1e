/* Compares points and their scenarios: which are equal, which are stock, and how far apart. */
#include "calibrate/fit/points.h"

#include <math.h>
#include <string.h>

#include "base/words.h"

bool scenario_same_subject(const scenario_t *a, const scenario_t *b)
{
    return strcmp(a->machine, b->machine) == 0 && strcmp(a->workload, b->workload) == 0;
}

bool scenario_equal(const scenario_t *a, const scenario_t *b, bool (*ignored)(setting_id_t))
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (!same_setting(a, b, id) && (ignored == NULL || !ignored(id)))
            return false;
    return scenario_same_subject(a, b);
}

bool setting_is_load(setting_id_t id)
{
    return id == SETTING_CLIENTS || id == SETTING_CLIENT_THREADS || id == SETTING_MAX_CONNECTIONS;
}

/*
 * Sums the squared differences of the settings' logarithms. A boolean or enum setting that differs
 * counts as much as a factor of about 50 in a numeric one.
 */
double scenario_distance(const scenario_t *a, const scenario_t *b)
{
    double sum = 0;

    if (!scenario_same_subject(a, b))
        return INFINITY;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        setting_type_t type = setting(id)->type;

        if (a->value[id] == b->value[id] || id == SETTING_MAX_CONNECTIONS)
            continue;
        if (type == TYPE_BOOLEAN || type == TYPE_CHOICE)
            sum += 16;
        else
            sum += pow(log1p(a->value[id]) - log1p(b->value[id]), 2);
    }
    return sum;
}

bool scenario_has_stock_locks(const scenario_t *scenario)
{
    static const setting_id_t patched[] = {SETTING_LOCKS, SETTING_ATTEMPTS, SETTING_RESERVATION,
                                           SETTING_LOCK_AFFINITY};

    for (size_t i = 0; i < sizeof patched / sizeof *patched; i++)
        if (scenario->value[patched[i]] != setting(patched[i])->initial)
            return false;
    return true;
}

bool scenario_is_released(const scenario_t *scenario, setting_id_t ignored)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (setting(id)->group == GROUP_BUILD && id != ignored &&
            scenario->value[id] != scenario_stock_value(scenario, id))
            return false;
    return true;
}

bool point_is_stock(const points_t *points, const point_t *point)
{
    const int atomic = words_find(setting(SETTING_INSERTING_AT)->choices, "atomic");

    if (!scenario_is_released(&point->scenario, SETTING_INSERTING_AT))
        return false;
    for (const point_t *other = points->points; other < points->points + points->count; other++)
        if (other->place.source == point->place.source &&
            same_setting(&other->scenario, &point->scenario, SETTING_PG_VERSION) &&
            !same_setting(&other->scenario, &point->scenario, SETTING_INSERTING_AT))
            return scenario_int(&point->scenario, SETTING_INSERTING_AT) == atomic;
    return scenario_is_released(&point->scenario, SETTING_COUNT);
}

bool point_is_busier(const point_t *point, const point_t *other)
{
    double more = point->scenario.value[SETTING_CLIENTS] - other->scenario.value[SETTING_CLIENTS];

    return more > 0 || (more == 0 && scenario_has_stock_locks(&point->scenario) &&
                        !scenario_has_stock_locks(&other->scenario));
}

const point_t *points_busiest(const point_t *points, size_t count)
{
    const point_t *busiest = points;

    for (size_t i = 1; i < count; i++)
        if (point_is_busier(&points[i], busiest))
            busiest = &points[i];
    return busiest;
}

bool points_vary(const points_t *points, setting_id_t id)
{
    bool given = false;
    bool differs = false;

    for (size_t i = 0; i < points->count; i++) {
        const scenario_t *scenario = &points->points[i].scenario;
        const scenario_t *first = &points->points[0].scenario;

        given |= scenario->origin[id] >= ORIGIN_FILE;
        if (id == SETTING_MACHINE)
            differs |= strcmp(scenario->machine, first->machine) != 0;
        else if (id == SETTING_WORKLOAD)
            differs |= strcmp(scenario->workload, first->workload) != 0;
        else
            differs |= scenario->value[id] != first->value[id];
    }
    return given && differs;
}

setting_list_t point_columns(const points_t *points)
{
    setting_list_t columns = {.count = 0};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (points->count == 1 ? id == SETTING_CLIENTS || id == SETTING_LOCKS
                               : points_vary(points, id))
            setting_list_add(&columns, id);
    return columns;
}
