#include "calibrate/validate/gains.h"

#include <math.h>
#include <stdlib.h>

#include "sim/study/study.h"

/* The grid on which the model's error is sought. */
#define FLOOR_STEP 0.0025
#define SHARE_STEP 0.01

enum {
    STEPS = 100,
    FEWEST_GAINS = 20
};

static bool is_lock_count(setting_id_t id)
{
    return id == SETTING_LOCKS;
}

static bool is_lock_setting(setting_id_t id)
{
    return id == SETTING_LOCKS || id == SETTING_ATTEMPTS;
}

/* Of two equally near counts the worse counts. */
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

static bool is_variant(const point_t *point, const point_t *stock)
{
    return scenario_int(&point->scenario, SETTING_LOCKS) != STOCK_LOCKS &&
           scenario_equal(&point->scenario, &stock->scenario, is_lock_setting);
}

static bool has_variant(const points_t *points, const point_t *stock)
{
    for (size_t i = 0; i < points->count; i++)
        if (is_variant(&points->points[i], stock))
            return true;
    return false;
}

/* A variant that the recommendation has tried needs no second simulation. */
static bool find_effect(const recommendation_t *recommendation, const scenario_t *variant,
                        const study_options_t *options, effect_t *effect, failure_t *failure)
{
    const study_options_t plain = study_plainly(*options);
    outlook_t outlook;
    result_t result;

    for (const candidate_t *tried = recommendation->candidates;
         tried < recommendation->candidates + recommendation->count; tried++)
        if (tried->locks == scenario_int(variant, SETTING_LOCKS) &&
            tried->attempts == scenario_int(variant, SETTING_ATTEMPTS)) {
            *effect = tried->effect;
            return true;
        }
    if (!study_run(variant, 1, &plain, &result, failure) ||
        !ensemble_look(variant, 1, options, &result, &outlook, failure))
        return false;
    *effect = effect_between(&recommendation->stock.outlook, &outlook);
    return true;
}

static scenario_t scenario_of(const point_t *point, const fit_t *fit)
{
    return fit != NULL ? fit_apply(fit, &point->scenario) : point->scenario;
}

static bool check_stock(gain_checks_t *checks, const point_t *stock, const fit_t *fit,
                        const study_options_t *options, failure_t *failure)
{
    const points_t *points = checks->points;
    const scenario_t scenario = scenario_of(stock, fit);
    advice_check_t *advice = &checks->advice[checks->advice_count++];

    advice->stock = stock;
    if (!recommend_count(&scenario, 1, options, &advice->recommendation, failure))
        return false;
    for (const point_t *point = points->points; point < points->points + points->count; point++) {
        if (!is_variant(point, stock) || (fit != NULL && point->role == ROLE_FIT) ||
            checks->gain_count == points->count)
            continue;
        const scenario_t variant = scenario_of(point, fit);
        gain_check_t *check = &checks->gains[checks->gain_count];

        *check = (gain_check_t){.point = point,
                                .measured =
                                    log(point->measured[METRIC_TPS] / stock->measured[METRIC_TPS])};
        if (!find_effect(&advice->recommendation, &variant, options, &check->effect, failure))
            return false;
        checks->gain_count += isnan(check->effect.simulated) ? 0U : 1U;
    }
    return true;
}

bool gain_checks_run(const points_t *points, const fit_t *fit, const simulator_t *simulator,
                     gain_checks_t *checks, failure_t *failure)
{
    study_options_t options = simulator->options;

    *checks = (gain_checks_t){.points = points,
                              .gains = calloc(points->count, sizeof(gain_check_t)),
                              .advice = calloc(points->count, sizeof(advice_check_t)),
                              .error = SHIPPED_MODEL_ERROR};
    if (checks->gains == NULL || checks->advice == NULL)
        return fail_no_memory(failure);
    options.uncertainty = fit != NULL ? &fit->uncertainty : NULL;
    simulator_announce(simulator, fit != NULL ? "Recommending" : "Recommending without a fit");
    for (const point_t *point = points->points; point < points->points + points->count; point++)
        if (point_is_stock(points, point) && has_variant(points, point) &&
            !check_stock(checks, point, fit, &options, failure))
            return false;
    return true;
}

void gain_checks_judge(gain_checks_t *checks, model_error_t error)
{
    checks->error = error;
    for (size_t i = 0; i < checks->advice_count; i++)
        recommendation_choose(&checks->advice[i].recommendation, error);
}

bool gain_is_covered(const gain_checks_t *checks, const gain_check_t *check)
{
    const gain_t gain = gain_of(&check->effect, checks->error);
    return gain.low <= expm1(check->measured) && expm1(check->measured) <= gain.high;
}

/* Twice the negative logarithm of a normal likelihood. */
static double surprise(const gain_checks_t *const *sets, size_t count, basis_t basis,
                       error_size_t size)
{
    const model_error_t error = {size, size};
    double sum = 0;

    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < sets[i]->gain_count; j++) {
            const gain_check_t *check = &sets[i]->gains[j];
            const double doubt = fmax(FLOOR_STEP, effect_doubt(&check->effect, error));

            if (check->effect.basis == basis)
                sum += pow((check->measured - check->effect.expected) / doubt, 2) + 2 * log(doubt);
        }
    return sum;
}

bool model_error_estimate(const gain_checks_t *const *sets, size_t count, basis_t basis,
                          error_size_t *error)
{
    double least = INFINITY;
    size_t gains = 0;

    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < sets[i]->gain_count; j++)
            gains += sets[i]->gains[j].effect.basis == basis;
    if (gains < FEWEST_GAINS)
        return false;
    for (int floor = 1; floor <= STEPS; floor++)
        for (int share = 0; share <= STEPS; share++) {
            const error_size_t tried = {floor * FLOOR_STEP, share * SHARE_STEP};
            const double value = surprise(sets, count, basis, tried);

            *error = value < least ? tried : *error;
            least = fmin(least, value);
        }
    return true;
}

void gain_checks_free(gain_checks_t *checks)
{
    free(checks->gains);
    free(checks->advice);
    *checks = (gain_checks_t){0};
}
