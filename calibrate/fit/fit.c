/*
 * The top level of a fit. problem.c sets up the least-squares problem and search.c solves it. This
 * file turns the solution into what a FIT file stores: the costs with their covariance, and the
 * residual of each run. It also warns when the result should not be trusted.
 */
#include "calibrate/fit/fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "calibrate/fit/search.h"
#include "calibrate/fit/slopes.h"
#include "calibrate/fit/surrogate.h"
#include "sim/stats/evidence.h"
#include "sim/study/tally.h"

#define MEAN_TO_DEVIATION 1.2533 /* a normal's standard deviation over its mean absolute one */
/* Limits on a cost's standard deviation, as a fraction of its prior's. See support_t. */
#define PINNED_SD 0.5
#define NARROWED_SD 0.85
#define MISFIT_ERRORS 3.0 /* a point is missed if it is off by this many of its errors... */
#define MISFIT_SHARE 0.1  /* ...and by this much in log TPS */
/* Multiplies the tolerance of a measurement that the fit is to ignore. */
#define IGNORED_TOLERANCE_FACTOR 1e3
/* WAL volume that is off by this factor suggests the wrong workload. */
#define MAX_WAL_VOLUME_RATIO 1.5

const char *support_name(support_t support)
{
    static const char *const names[] = {"unseen", "prior", "narrowed", "pinned"};

    return names[support];
}

double cost_interval_low(const fitted_cost_t *cost)
{
    return cost_rounded(cost->id, cost_shifted(cost->id, cost->value, -Z_95 * cost->deviation), 2);
}

double cost_interval_high(const fitted_cost_t *cost)
{
    return cost_rounded(cost->id, cost_shifted(cost->id, cost->value, Z_95 * cost->deviation), 2);
}

static double residual_at(const fit_t *fit, size_t point)
{
    return log_tps(fit->fitted[point].metric[METRIC_TPS]) -
           log_tps(fit->points[point].measured[METRIC_TPS]);
}

static double error_at(const fit_t *fit, size_t point)
{
    return sqrt(pow(fit->points[point].error, 2) + fit->fitted[point].noise);
}

/*
 * Returns the standard deviation of the model's error in one run. It combines the usual error with
 * the part of this fit's residuals that measurement and simulation noise do not explain.
 */
static double discrepancy_of(const fit_t *fit, const problem_t *problem)
{
    double count = (double)fit->point_count;
    double misses = 0;
    double errors = 0;

    for (size_t i = 0; i < fit->point_count; i++) {
        misses += MEAN_TO_DEVIATION * fabs(residual_at(fit, i)) / count;
        errors += error_at(fit, i) / count;
    }
    return sqrt(pow(problem->floor, 2) + fmax(0, misses * misses - errors * errors));
}

static support_t support_for(bool seen, double deviation)
{
    if (!seen)
        return SUPPORT_NONE;
    if (deviation < PINNED_SD)
        return SUPPORT_PINNED;
    return deviation < NARROWED_SD ? SUPPORT_NARROWED : SUPPORT_WEAK;
}

/*
 * Stores the fitted costs and their correlations, starting with the costs that affect some
 * observation. `order` is scratch space for that permutation.
 */
static bool record_costs(fit_t *fit, const problem_t *problem, const double *z_scores,
                         const double *covariance, size_t *order, failure_t *failure)
{
    size_t n = problem->cost_count;
    size_t seen = 0;

    for (size_t j = 0; j < n; j++)
        if (cost_has_slopes(problem, j))
            order[seen++] = j;
    for (size_t j = 0, next = seen; j < n; j++)
        if (!cost_has_slopes(problem, j))
            order[next++] = j;
    for (size_t a = 0; a < n; a++) {
        size_t j = order[a];
        const cost_t *cost = &problem->costs[j];
        double deviation = sqrt(covariance[j * n + j]);
        fitted_cost_t fitted = {cost->id, cost->owner,
                                cost_rounded(cost->id, problem_value(problem, j, z_scores), 4),
                                deviation * cost_prior_deviation(cost->id)};

        if (!uncertainty_add_cost(&fit->uncertainty, fitted, failure))
            return false;
        fit->history[a] = (cost_history_t){cost->start, support_for(a < seen, deviation)};
        for (size_t b = 0; b < a && a < seen; b++)
            *uncertainty_correlation(&fit->uncertainty, a, b) =
                covariance[j * n + order[b]] / deviation / sqrt(covariance[order[b] * (n + 1)]);
    }
    return true;
}

/* Propagates the covariance of the costs to one observation, as a standard deviation. */
static double fit_sd(const problem_t *problem, size_t observation, const double *covariance)
{
    const double *slopes = problem_slopes(problem, observation);
    const size_t n = problem->cost_count;
    double variance = 0;

    for (size_t i = 0; i < n * n; i++)
        variance += slopes[i / n] * covariance[i] * slopes[i % n];
    return sqrt(fmax(0, variance));
}

/*
 * Returns the offered rate that a run kept up with, which is only a lower bound on the server's
 * capacity. Returns NAN if the run shows the capacity itself: it had no rate, or both the real and
 * the simulated server fell behind it.
 */
static double rate_kept_at(const fit_t *fit, size_t point)
{
    const double rate = fit->points[point].scenario.value[SETTING_RATE];
    const double most = rint((1 + SMALL_LAG) * fit->points[point].measured[METRIC_TPS]);

    return rate > 0 && (most >= rate || fit->fitted[point].bottleneck == CAUSE_RATE)
               ? fmin(rate, fmax(1, most))
               : NAN;
}

/* Stores each run with its residual. The ranges of the settings must already be recorded. */
static bool record_runs(fit_t *fit, const problem_t *problem, const double *covariance,
                        failure_t *failure)
{
    for (size_t i = 0; i < problem->observation_count; i++) {
        const size_t point = problem->observations[i].point;
        const scenario_t *scenario = &fit->points[point].scenario;

        if (problem->observations[i].metric != METRIC_TPS)
            continue;
        fitted_run_t run = {.machine = scenario->machine,
                            .workload = scenario->workload,
                            .residual = -residual_at(fit, point),
                            .error = error_at(fit, point),
                            .fit_sd = fit_sd(problem, i, covariance)};
        for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
            const fitted_range_t *range = &fit->uncertainty.ranges[id];
            run.value[id] = range->low < range->high ? scenario->value[id] : NAN;
        }
        run.value[SETTING_RATE] = rate_kept_at(fit, point);
        if (!uncertainty_add_run(&fit->uncertainty, run, failure))
            return false;
    }
    return true;
}

static bool record_solution(fit_t *fit, const problem_t *problem, const trial_t *best,
                            failure_t *failure)
{
    size_t n = problem->cost_count;
    double *covariance = calloc(n * n + 1, sizeof *covariance);
    size_t *order = calloc(n + 1, sizeof *order);

    for (size_t i = 0; i < fit->point_count; i++)
        uncertainty_cover_scenario(&fit->uncertainty, &fit->points[i].scenario);
    fit->uncertainty.discrepancy = discrepancy_of(fit, problem);
    fit->history = calloc(n + 1, sizeof *fit->history);
    bool ok = covariance != NULL && order != NULL && fit->history != NULL
                  ? (n == 0 || surrogate_covariance(problem, best, covariance, failure)) &&
                        record_costs(fit, problem, best->z_scores, covariance, order, failure) &&
                        record_runs(fit, problem, covariance, failure)
                  : fail_no_memory(failure);
    free(covariance);
    free(order);
    return ok;
}

static void warn_of_misfits(fit_t *fit, notes_t *notes)
{
    size_t missed = 0;
    size_t worst = 0;

    for (size_t i = 0; i < fit->point_count; i++) {
        double miss = fabs(residual_at(fit, i));

        if (miss > fmax(MISFIT_SHARE, MISFIT_ERRORS * fit->points[i].error) &&
            (missed++ == 0 || miss > fabs(residual_at(fit, worst))))
            worst = i;
    }
    fit->uncertainty.worst_miss = missed > 0 ? expm1(residual_at(fit, worst)) : 0;
    if (missed > 0)
        notes_add(notes,
                  "%s:%d: the model cannot fit %zu of %zu points, this one worst (%+.0f%%); a "
                  "setting may be wrong or missing, or the server is limited by something that "
                  "walsim does not model",
                  fit->points[worst].place.source, fit->points[worst].place.line, missed,
                  fit->point_count, 100 * expm1(residual_at(fit, worst)));
}

static void warn_of_drift(fit_t *fit, notes_t *notes)
{
    trend_t trend = {0};

    for (size_t i = 0; i < fit->point_count; i++)
        trend = trend_sum(trend, fit->points[i].trend);
    fit->uncertainty.drift = trend_drift(trend);
    if (fit->uncertainty.drift != 0)
        notes_add(notes,
                  "%s: TPS drifts by %+.0f%% from the first repeats to the last, so the server was "
                  "not steady; the fit uses the median of each point's repeats",
                  fit->points->place.source, 100 * fit->uncertainty.drift);
}

static void warn_of_other_workload(const fit_t *fit, metric_t metric, notes_t *notes)
{
    for (size_t i = 0; i < fit->point_count; i++) {
        const point_t *point = &fit->points[i];
        double modelled = fit->fitted[i].metric[metric];

        if (fabs(log(modelled / point->measured[metric])) > log(MAX_WAL_VOLUME_RATIO)) {
            notes_add(notes,
                      "%s:%d: %s is %.4g, but the workload %s gives %.4g in the simulation; is it "
                      "the right one?",
                      point->place.source, point->place.line, metric_name(metric),
                      point->measured[metric], point->scenario.workload, modelled);
            return;
        }
    }
}

static conflict_t conflict_at(const point_t *point, const result_t *result)
{
    evidence_t evidence = {.tps_factor =
                               fmax(FITTED_TPS_TOLERANCE, exp(MISFIT_ERRORS * point->error))};

    memcpy(evidence.metric, point->measured, sizeof evidence.metric);
    return evidence_check(&evidence, result, point->scenario.value[SETTING_CLIENTS]);
}

static bool shares_wrong_wait(const point_t *point, const result_t *result, const conflict_t *worst)
{
    const conflict_t own = conflict_at(point, result);

    return (own.kind == CONFLICT_LACKS_WAIT || own.kind == CONFLICT_INVENTS_WAIT) &&
           conflict_cause(&own) == conflict_cause(worst);
}

/*
 * Runs the search. If some runs have a large wait that the simulation lacks, or the reverse, the
 * fit could match their TPS only by distorting an unrelated cost. So, provided that other runs
 * remain, the search is repeated with those runs ignored.
 */
static bool search_excluding_conflicts(problem_t *problem, trial_t *best, conflict_t *conflict,
                                       failure_t *failure)
{
    size_t wrong = 0;

    if (!search(problem, best, failure))
        return false;
    for (size_t i = 0; i < problem->point_count; i++)
        *conflict = worse_conflict(*conflict, conflict_at(&problem->points[i], &best->results[i]));
    for (size_t i = 0; i < problem->point_count; i++)
        wrong += shares_wrong_wait(&problem->points[i], &best->results[i], conflict);
    if (wrong == 0 || wrong == problem->point_count)
        return true;
    for (fit_observation_t *each = problem->observations;
         each < problem->observations + problem->observation_count; each++)
        if (shares_wrong_wait(&problem->points[each->point], &best->results[each->point], conflict))
            each->tolerance *= IGNORED_TOLERANCE_FACTOR;
    trial_free(best);
    return search(problem, best, failure);
}

static void check_fitted_costs(fit_t *fit, notes_t *notes)
{
    uncertainty_t *uncertainty = &fit->uncertainty;

    if (uncertainty->cost_count == 0)
        notes_add(notes, "every cost was given, so there was nothing to fit");
    for (size_t j = 0; j < uncertainty->cost_count; j++)
        uncertainty->conflict =
            worse_conflict(uncertainty->conflict,
                           evidence_check_cost(uncertainty->costs[j].id, fit->history[j].start,
                                               uncertainty->costs[j].value));
}

bool fit_points(const point_t *points, size_t count, const simulator_t *simulator, fit_t *fit,
                notes_t *notes, failure_t *failure)
{
    problem_t problem;
    trial_t best = {0};

    *fit = (fit_t){.points = points, .point_count = count, .uncertainty = {.present = true}};
    bool ok = problem_open(&problem, points, count, simulator, failure) &&
              search_excluding_conflicts(&problem, &best, &fit->uncertainty.conflict, failure);
    fit->fitted = best.results;
    ok = ok && record_solution(fit, &problem, &best, failure);
    fit->replications_run = problem.replications_run;
    best.results = NULL;
    trial_free(&best);
    problem_free(&problem);
    if (!ok) {
        fit_free(fit);
        return false;
    }
    warn_of_misfits(fit, notes);
    warn_of_drift(fit, notes);
    warn_of_other_workload(fit, METRIC_WAL_RECORDS_PER_TXN, notes);
    warn_of_other_workload(fit, METRIC_WAL_BYTES_PER_TXN, notes);
    check_fitted_costs(fit, notes);
    return true;
}

scenario_t fit_apply(const fit_t *fit, const scenario_t *scenario)
{
    scenario_t applied = *scenario;

    for (size_t j = 0; j < fit->uncertainty.cost_count; j++) {
        const fitted_cost_t *cost = &fit->uncertainty.costs[j];

        if (!setting_is_given(scenario, cost->id) &&
            strcmp(cost->owner, setting_owner(scenario, cost->id)) == 0) {
            applied.value[cost->id] = cost->value;
            applied.origin[cost->id] = ORIGIN_FILE;
            applied.is_fitted[cost->id] = true;
        }
    }
    scenario_derive_standby_disk(&applied);
    return applied;
}

void fit_free(fit_t *fit)
{
    free(fit->fitted);
    free(fit->history);
    uncertainty_free(&fit->uncertainty);
    *fit = (fit_t){0};
}
