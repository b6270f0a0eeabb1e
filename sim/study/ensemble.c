#include "sim/study/ensemble.h"

#include <math.h>

#include "scenario/setting_list.h"
#include "sim/study/draws.h"
#include "sim/study/study.h"

/* The model's error in log TPS grows by this with each doubling outside the fitted ranges. */
#define DISCREPANCY_PER_DOUBLING 0.01

/* And by this with each doubling of the busy CPUs. Set with the many-core runs in view. */
#define DISCREPANCY_PER_CPU_DOUBLING 0.05

#define BUILD_DOUBT 0.3   /* and by this share of another build's effect */
#define FITTED_ERROR 0.03 /* in log TPS: how closely a fit holds the runs that it saw */

enum {
    SCENARIOS_PER_BATCH = 256
};

/*
 * The draws follow a linear picture of the fit, so some of them would miss the fitted runs by far
 * more than those allow. What they spread too much at the anchor is taken out here as well.
 */
static double variance_from_costs(double noise, const double *deviations, const double *at_anchor,
                                  bool anchor_was_fitted)
{
    const double anchor_variance = draws_covariance(at_anchor, at_anchor, ENSEMBLE_DRAWS);
    const double excess = anchor_variance - FITTED_ERROR * FITTED_ERROR;
    double variance = draws_covariance(deviations, deviations, ENSEMBLE_DRAWS) - noise;

    if (anchor_was_fitted && excess > 0)
        variance -=
            excess *
            pow(draws_covariance(deviations, at_anchor, ENSEMBLE_DRAWS) / anchor_variance, 2);
    return fmax(0, variance);
}

/* `own` and `anchor` are the results of the draws. */
static void widen(const uncertainty_t *uncertainty, const scenario_t *scenario, const result_t *own,
                  const result_t *anchor, result_t *result)
{
    const scenario_t stock = anchor_of(uncertainty, *scenario);
    const double tps = result->metric[METRIC_TPS];
    double deviations[ENSEMBLE_DRAWS];
    double at_anchor[ENSEMBLE_DRAWS];

    if (!(tps > 0))
        return;

    const double effect = draws_deviations(own, ENSEMBLE_DRAWS, deviations) -
                          draws_deviations(anchor, ENSEMBLE_DRAWS, at_anchor);
    double variance =
        variance_from_costs(draws_noise(result, own, ENSEMBLE_DRAWS) * (1 - 1.0 / ENSEMBLE_DRAWS),
                            deviations, at_anchor, was_fitted(uncertainty, &stock)) +
        pow(uncertainty->discrepancy, 2) + pow(BUILD_DOUBT * effect, 2) +
        pow(DISCREPANCY_PER_CPU_DOUBLING * cpu_doublings(uncertainty, scenario), 2);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        variance += pow(DISCREPANCY_PER_DOUBLING * doublings_outside(uncertainty, &stock, id), 2);

    const double half = hypot(Z_95 * sqrt(variance), log(fmax(result->tps_high, tps) / tps));
    result->tps_low = fmin(result->tps_low, tps * exp(-half));
    result->tps_high = tps * exp(half);
}

static outlook_t outlook_of(const uncertainty_t *uncertainty, const scenario_t *scenario,
                            const result_t *result, const result_t *draws)
{
    const double tps = result->metric[METRIC_TPS];
    outlook_t outlook = {
        .simulated = tps > 0 && result->bottleneck != CAUSE_UNKNOWN ? log(tps) : NAN,
        .error = result_error(result),
        .noise = draws_noise(result, draws, ENSEMBLE_DRAWS),
        .misfit = sqrt(fmax(0, pow(uncertainty->discrepancy, 2) - pow(LEAST_DISCREPANCY, 2))),
        .basis = basis_of(uncertainty, scenario),
    };

    for (size_t k = 0; k < ENSEMBLE_DRAWS; k++)
        outlook.draws[k] = log_tps(draws[k].metric[METRIC_TPS]);
    return outlook;
}

/* Where a scenario's draws will begin. Each distinct one is drawn once. */
static size_t enlist(batch_t *subjects, const scenario_t *scenario)
{
    size_t index = 0;

    while (index < subjects->count && !same_scenario(&subjects->scenarios[index], scenario))
        index++;
    if (index == subjects->count)
        batch_add(subjects, scenario);
    return index * ENSEMBLE_DRAWS;
}

/* For up to SCENARIOS_PER_BATCH scenarios. `outlooks` may be NULL. */
static bool draw_batch(const scenario_t *scenarios, size_t count, const study_options_t *options,
                       result_t *results, outlook_t *outlooks, failure_t *failure)
{
    const uncertainty_t priors = {0};
    const uncertainty_t *uncertainty = study_has_fit(options) ? options->uncertainty : &priors;
    const simulator_t simulator = {.run = study_run, .options = study_plainly(*options)};
    size_t own[SCENARIOS_PER_BATCH];
    size_t anchors[SCENARIOS_PER_BATCH];
    batch_t subjects = {0};
    batch_t draws = {0};

    for (size_t i = 0; i < count; i++) {
        const scenario_t anchor = anchor_of(uncertainty, scenarios[i]);

        own[i] = enlist(&subjects, &scenarios[i]);
        anchors[i] = enlist(&subjects, &anchor);
        if (uncertainty->present)
            basis_warn(uncertainty, &scenarios[i], options->notes);
    }
    for (size_t i = 0; i < subjects.count; i++)
        if (outlooks != NULL)
            draws_add_by_unknown(uncertainty, &subjects.scenarios[i], &draws);
        else
            draws_add(uncertainty, &subjects.scenarios[i], ENSEMBLE_DRAWS, &draws);
    draws.out_of_memory |= subjects.out_of_memory;

    const bool ran = batch_run(&draws, &simulator, BRIEFLY, "", failure);
    for (size_t i = 0; ran && i < count; i++) {
        if (outlooks != NULL)
            outlooks[i] =
                outlook_of(uncertainty, &scenarios[i], &results[i], draws.results + own[i]);
        if (uncertainty->present)
            widen(uncertainty, &scenarios[i], draws.results + own[i], draws.results + anchors[i],
                  &results[i]);
    }
    batch_free(&subjects);
    batch_free(&draws);
    return ran;
}

bool ensemble_look(const scenario_t *scenarios, size_t count, const study_options_t *options,
                   result_t *results, outlook_t *outlooks, failure_t *failure)
{
    for (size_t first = 0; first < count; first += SCENARIOS_PER_BATCH) {
        const size_t size =
            count - first < SCENARIOS_PER_BATCH ? count - first : SCENARIOS_PER_BATCH;

        if (!draw_batch(scenarios + first, size, options, results + first,
                        outlooks != NULL ? outlooks + first : NULL, failure))
            return false;
    }
    return true;
}

bool ensemble_widen(const scenario_t *scenarios, size_t count, const study_options_t *options,
                    result_t *results, failure_t *failure)
{
    return !study_has_fit(options) ||
           ensemble_look(scenarios, count, options, results, NULL, failure);
}
