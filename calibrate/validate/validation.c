#include "calibrate/validate/validation.h"

#include <math.h>
#include <stdlib.h>

#include "calibrate/validate/baselines.h"
#include "sim/study/recommend.h"

static bool has_role(const points_t *points, run_role_t role)
{
    for (size_t i = 0; i < points->count; i++)
        if (points->points[i].role == role)
            return true;
    return false;
}

const char *fitting_obstacle(const points_t *points)
{
    if (has_role(points, ROLE_FIT))
        return NULL;
    return points->split_by_role ? "no row has the role fit"
                                 : "it has no stock row (8 locks, no attempts) to fit on";
}

const char *validation_obstacle(const points_t *points)
{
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

static bool predict(validation_t *validation, const fit_t *fit, const simulator_t *simulator,
                    failure_t *failure)
{
    const points_t *points = validation->points;
    scenario_t *scenarios = calloc(points->count, sizeof *scenarios);
    result_t *results = calloc(points->count, sizeof *results);
    study_options_t options = simulator->options;
    size_t count = 0;
    bool ok = scenarios != NULL && results != NULL;

    if (!ok)
        fail_no_memory(failure);
    for (size_t i = 0; ok && i < points->count; i++)
        if (!validation->outcomes[i].fitted)
            scenarios[count++] = fit_apply(fit, &points->points[i].scenario);
    simulator_announce(simulator, "Predicting");
    options.uncertainty = validation->errors_only ? NULL : &fit->uncertainty;
    ok = ok && study_run(scenarios, count, &options, results, failure);
    for (size_t i = 0, fitted = 0, predicted = 0; ok && i < points->count; i++) {
        outcome_t *outcome = &validation->outcomes[i];

        outcome->result = outcome->fitted ? fit->fitted[fitted++] : results[predicted++];
    }
    free(scenarios);
    free(results);
    return ok;
}

void validation_judge(validation_t *validation, model_error_t error)
{
    const points_t *points = validation->points;

    gain_checks_judge(&validation->unfitted, error);
    gain_checks_judge(&validation->fitted, error);
    for (size_t i = 0; i < validation->fitted.advice_count; i++) {
        const advice_check_t *advice = &validation->fitted.advice[i];
        outcome_t *outcome = &validation->outcomes[advice->stock - points->points];

        outcome->stock_loss = advice_loss(points, advice->stock, STOCK_LOCKS);
        outcome->advised_locks =
            advice->recommendation.candidates[advice->recommendation.chosen].locks;
        outcome->loss = advice_loss(points, advice->stock, outcome->advised_locks);
    }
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

static bool validate(validation_t *validation, const points_t *to_fit, const simulator_t *simulator,
                     notes_t *notes, failure_t *failure)
{
    const points_t *points = validation->points;
    fit_t fit;

    for (size_t i = 0; i < points->count; i++)
        validation->outcomes[i] = outcome_before_fit(&points->points[i], to_fit);
    if (!fit_points(to_fit->points, to_fit->count, simulator, &fit, notes, failure))
        return false;

    const bool ok = predict(validation, &fit, simulator, failure) &&
                    (validation->errors_only ||
                     (gain_checks_run(points, &fit, simulator, &validation->fitted, failure) &&
                      gain_checks_run(points, NULL, simulator, &validation->unfitted, failure)));
    fit_free(&fit);
    return ok;
}

bool validation_run(const points_t *points, const points_t *to_fit, bool errors_only,
                    const simulator_t *simulator, validation_t *validation, notes_t *notes,
                    failure_t *failure)
{
    *validation = (validation_t){.points = points,
                                 .outcomes = calloc(points->count, sizeof(outcome_t)),
                                 .errors_only = errors_only};
    if (validation->outcomes == NULL)
        return fail_no_memory(failure);
    if (validate(validation, to_fit, simulator, notes, failure))
        return true;
    validation_free(validation);
    return false;
}

void validation_free(validation_t *validation)
{
    gain_checks_free(&validation->fitted);
    gain_checks_free(&validation->unfitted);
    free(validation->outcomes);
    *validation = (validation_t){0};
}
