/* Finds the pairs of runs in a data set, and predicts the gain of each. See gains.h. */
#include "calibrate/validate/gains.h"

#include <math.h>
#include <stdlib.h>

static bool is_lock_count(setting_id_t id)
{
    return id == SETTING_LOCKS;
}

static bool is_lock_setting(setting_id_t id)
{
    return id == SETTING_LOCKS || id == SETTING_ATTEMPTS;
}

/* If two measured counts are equally near the advice, the one with the lower TPS is used. */
double advice_loss(const points_t *points, const point_t *stock, int advised)
{
    double best = 0;
    double taken = 0;
    double nearest = INFINITY;
    bool has_others = false;

    for (const point_t *point = points->points; point < points->points + points->count; point++) {
        double tps = point->measured[METRIC_TPS];
        double gap = fabs(log2(point->scenario.value[SETTING_LOCKS] / advised));

        if (!scenario_equal(&point->scenario, &stock->scenario, is_lock_count))
            continue;
        has_others |= scenario_int(&point->scenario, SETTING_LOCKS) != STOCK_LOCKS;
        best = fmax(best, tps);
        if (gap < nearest || (gap == nearest && tps < taken))
            taken = tps;
        nearest = fmin(nearest, gap);
    }
    return has_others ? 1 - taken / best : NAN;
}

static bool is_variant(const points_t *points, const point_t *stock, const point_t *point)
{
    return scenario_int(&point->scenario, SETTING_LOCKS) != STOCK_LOCKS &&
           scenario_equal(&point->scenario, &stock->scenario, is_lock_setting) &&
           point_is_stock(points, stock);
}

/*
 * Whether the points differ in just one server setting or in a standby, and have the stock locks.
 */
static bool is_what_if(const point_t *base, const point_t *point)
{
    int changes = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        if (same_setting(&base->scenario, &point->scenario, id) || id == SETTING_STANDBYS ||
            point->scenario.origin[id] == ORIGIN_DEFAULT)
            continue;
        if (setting(id)->group != GROUP_SERVER && id != SETTING_SYNCHRONOUS_STANDBYS)
            return false;
        changes++;
    }
    return changes == 1 && base < point && scenario_has_stock_locks(&point->scenario);
}

const point_t *base_of(const points_t *points, const point_t *point)
{
    for (const point_t *base = points->points; base < points->points + points->count; base++)
        if (is_variant(points, base, point) || is_what_if(base, point))
            return base;
    return NULL;
}

bool has_gains(const points_t *points)
{
    for (size_t i = 0; i < points->count; i++)
        if (base_of(points, &points->points[i]) != NULL)
            return true;
    return false;
}

bool gain_checks_list(const points_t *points, const fit_t *fit, gain_checks_t *checks,
                      failure_t *failure)
{
    *checks = (gain_checks_t){.points = points,
                              .fit = fit,
                              .gains = calloc(points->count, sizeof(gain_check_t)),
                              .advice = calloc(points->count, sizeof(advice_check_t))};
    if (checks->gains == NULL || checks->advice == NULL)
        return fail_no_memory(failure);
    for (const point_t *point = points->points; point < points->points + points->count; point++) {
        const point_t *base = base_of(points, point);
        const bool what_if = base != NULL && is_what_if(base, point);

        if (base != NULL && (fit == NULL || (!what_if && point->role != ROLE_FIT)))
            checks->gains[checks->gain_count++] = (gain_check_t){
                .base = base,
                .point = point,
                .is_what_if = what_if,
                .measured = log(point->measured[METRIC_TPS] / base->measured[METRIC_TPS])};
        if (point_is_stock(points, point) && !isnan(advice_loss(points, point, STOCK_LOCKS)))
            checks->advice[checks->advice_count++].stock = point;
    }
    return true;
}

static scenario_t checked_scenario(const gain_checks_t *checks, const point_t *point)
{
    return checks->fit != NULL ? fit_apply(checks->fit, &point->scenario) : point->scenario;
}

void gain_checks_ask(const gain_checks_t *checks, ensemble_t *ensemble)
{
    for (size_t i = 0; i < checks->gain_count; i++) {
        const scenario_t base = checked_scenario(checks, checks->gains[i].base);
        const scenario_t patch = checked_scenario(checks, checks->gains[i].point);

        ensemble_ask_gain(ensemble, &base, &patch);
    }
    for (size_t i = 0; i < checks->advice_count; i++) {
        const scenario_t stock = checked_scenario(checks, checks->advice[i].stock);

        recommendation_ask(ensemble, &stock, NULL, false);
    }
}

bool gain_checks_judge(gain_checks_t *checks, ensemble_t *ensemble)
{
    for (size_t i = 0; i < checks->gain_count; i++) {
        const scenario_t base = checked_scenario(checks, checks->gains[i].base);
        const scenario_t patch = checked_scenario(checks, checks->gains[i].point);

        checks->gains[i].gain = gain_of(ensemble, &base, &patch);
    }
    for (size_t i = 0; i < checks->advice_count; i++) {
        const scenario_t stock = checked_scenario(checks, checks->advice[i].stock);
        recommendation_t recommendation;

        if (!recommendation_make(ensemble, &stock, NULL, false, &recommendation))
            return false;
        checks->advice[i].locks = recommendation.candidates[recommendation.chosen].locks;
    }
    return true;
}

bool gain_is_covered(const gain_check_t *check)
{
    return check->gain.low <= expm1(check->measured) && expm1(check->measured) <= check->gain.high;
}

void gain_checks_free(gain_checks_t *checks)
{
    free(checks->gains);
    free(checks->advice);
    *checks = (gain_checks_t){0};
}
