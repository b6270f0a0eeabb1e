/*
 * Validates one data set. Simulating (validation_run) is separate from judging (validation_judge),
 * so that the discrepancy can be estimated from the simulations before it is used for their
 * intervals.
 */
#include "calibrate/validate/validation.h"

#include <math.h>
#include <stdlib.h>

#include "calibrate/validate/baselines.h"
#include "scenario/script.h"

static bool has_role(const points_t *points, run_role_t role)
{
    for (size_t i = 0; i < points->count; i++)
        if (points->points[i].role == role)
            return true;
    return false;
}

bool needs_no_fit(const points_t *points)
{
    for (size_t i = 0; i < points->count; i++)
        if (!script_is_microbenchmark(points->points[i].scenario.script))
            return false;
    return !has_role(points, ROLE_FIT);
}

const char *fitting_obstacle(const points_t *points)
{
    if (has_role(points, ROLE_FIT) || needs_no_fit(points))
        return NULL;
    return points->split_by_role ? "no row has the role fit"
                                 : "it has no stock row (8 locks, no attempts) to fit on";
}

bool can_predict(const points_t *points)
{
    return fitting_obstacle(points) == NULL && has_role(points, ROLE_PREDICT);
}

const char *validation_obstacle(const points_t *points)
{
    if (has_gains(points))
        return NULL;
    if (has_role(points, ROLE_PREDICT))
        return fitting_obstacle(points);
    return points->split_by_role ? "no row has the role predict, so nothing is left to predict"
                                 : "it has only stock rows, so nothing is left to predict";
}

double outcome_error(const outcome_t *outcome)
{
    return outcome->result.metric[METRIC_TPS] / outcome->point->measured[METRIC_TPS] - 1;
}

bool outcome_is_covered(const outcome_t *outcome)
{
    const result_t *result = &outcome->result;
    double predicted = log_tps(result->metric[METRIC_TPS]);
    double miss = log_tps(outcome->point->measured[METRIC_TPS]) - predicted;
    double half = log_tps(miss > 0 ? result->tps_high : result->tps_low) - predicted;

    return fabs(miss) <= hypot(half, Z_95 * outcome->point->error);
}

bool validation_judge(validation_t *validation, discrepancy_t discrepancy)
{
    const points_t *points = validation->points;

    validation->with_fit.discrepancy = validation->without_fit.discrepancy = discrepancy;
    if (!gain_checks_judge(&validation->unfitted, &validation->without_fit) ||
        !gain_checks_judge(&validation->fitted, &validation->with_fit))
        return false;
    for (size_t i = 0, fitted = 0; validation->outcomes != NULL && i < points->count; i++) {
        outcome_t *outcome = &validation->outcomes[i];
        const scenario_t scenario = fit_apply(&validation->fit, &outcome->point->scenario);

        outcome->result = outcome->fitted ? validation->fit.fitted[fitted++]
                                          : posterior_result(&validation->with_fit, &scenario);
    }
    for (size_t i = 0; validation->outcomes != NULL && i < validation->fitted.advice_count; i++) {
        const advice_check_t *advice = &validation->fitted.advice[i];
        outcome_t *outcome = &validation->outcomes[advice->stock - points->points];

        outcome->stock_loss = advice_loss(points, advice->stock, STOCK_LOCKS);
        outcome->advised_locks = advice->locks;
        outcome->loss = advice_loss(points, advice->stock, advice->locks);
    }
    return true;
}

static outcome_t outcome_before_fit(const point_t *point, const points_t *to_fit)
{
    const scenario_t *scenario = &point->scenario;
    bool fitted = point->role == ROLE_FIT;
    bool scaled = !fitted && to_fit->split_by_role;

    return (outcome_t){.point = point,
                       .fitted = fitted,
                       .flat = fitted ? NAN : baseline_flat(to_fit, scenario),
                       .usl = fitted ? NAN : baseline_usl(to_fit, scenario),
                       .linear = scaled ? baseline_linear(to_fit, scenario) : NAN,
                       .best = scaled ? baseline_best(to_fit, scenario) : NAN,
                       .loss = NAN,
                       .stock_loss = NAN};
}

static bool fit_and_predict(validation_t *validation, const points_t *to_fit,
                            const simulator_t *simulator, notes_t *notes, failure_t *failure)
{
    const points_t *points = validation->points;
    const bool has_intervals = !validation->errors_only && to_fit->count > 0;
    study_options_t options = simulator->options;

    validation->outcomes = calloc(points->count, sizeof(outcome_t));
    if (validation->outcomes == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < points->count; i++) {
        validation->outcomes[i] = outcome_before_fit(&points->points[i], to_fit);
        validation->outcomes[i].has_interval = has_intervals && !validation->outcomes[i].fitted;
    }
    if ((to_fit->count > 0 &&
         !fit_points(to_fit->points, to_fit->count, simulator, &validation->fit, notes, failure)) ||
        (has_intervals &&
         !gain_checks_list(points, &validation->fit, &validation->fitted, failure)))
        return false;

    simulator_announce(simulator, "Predicting");
    options.uncertainty = has_intervals ? &validation->fit.uncertainty : NULL;
    validation->with_fit = ensemble_open(&options, failure);
    do {
        for (size_t i = 0; i < points->count; i++) {
            const scenario_t scenario = fit_apply(&validation->fit, &points->points[i].scenario);

            if (!validation->outcomes[i].fitted)
                ensemble_ask_tps(&validation->with_fit, &scenario);
        }
        gain_checks_ask(&validation->fitted, &validation->with_fit);
    } while (ensemble_advance(&validation->with_fit));
    return !validation->with_fit.failed;
}

static bool check_without_fit(validation_t *validation, const simulator_t *simulator,
                              failure_t *failure)
{
    if (!gain_checks_list(validation->points, NULL, &validation->unfitted, failure))
        return false;
    simulator_announce(simulator, "Recommending without a fit");
    validation->without_fit = ensemble_open(&simulator->options, failure);
    do
        gain_checks_ask(&validation->unfitted, &validation->without_fit);
    while (ensemble_advance(&validation->without_fit));
    return !validation->without_fit.failed;
}

bool validation_run(const points_t *points, const points_t *to_fit, extent_t extent,
                    const simulator_t *simulator, validation_t *validation, notes_t *notes,
                    failure_t *failure)
{
    *validation = (validation_t){.points = points, .errors_only = extent == CHECK_ERRORS};
    if ((extent == CHECK_WITHOUT_FIT || !can_predict(points) ||
         fit_and_predict(validation, to_fit, simulator, notes, failure)) &&
        (extent == CHECK_ERRORS || check_without_fit(validation, simulator, failure)))
        return true;
    validation_free(validation);
    return false;
}

void validation_free(validation_t *validation)
{
    gain_checks_free(&validation->fitted);
    gain_checks_free(&validation->unfitted);
    ensemble_close(&validation->with_fit);
    ensemble_close(&validation->without_fit);
    fit_free(&validation->fit);
    free(validation->outcomes);
    *validation = (validation_t){0};
}
