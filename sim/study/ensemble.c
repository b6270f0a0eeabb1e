#include "sim/study/ensemble.h"

#include <math.h>
#include <string.h>

#include "scenario/costs.h"
#include "scenario/setting_list.h"
#include "sim/study/chances.h"
#include "sim/study/draws.h"

/* The model's error in log TPS grows by this with each doubling outside the fitted ranges. */
#define DISCREPANCY_PER_DOUBLING 0.01
/* And by this with each doubling of the busy CPUs. Set with the many-core runs in view. */
#define DISCREPANCY_PER_CPU_DOUBLING 0.05
#define SWITCH_DOUBLINGS 3.0 /* what a choice that was never fitted counts for */
#define FAR_DOUBLINGS 2.0
#define FITTED_ERROR 0.03 /* in log TPS: how closely a fit holds the runs that it saw */

enum {
    SCENARIOS_PER_BATCH = 256
};

static bool covers(const uncertainty_t *uncertainty, const scenario_t *scenario, bool workload)
{
    bool has_any = false;

    for (size_t i = 0; i < uncertainty->cost_count; i++) {
        const fitted_cost_t *cost = &uncertainty->costs[i];

        if (cost->id == SETTING_COUNT || (setting(cost->id)->group == GROUP_WORKLOAD) != workload)
            continue;
        if (scenario->origin[cost->id] == ORIGIN_FILE ||
            strcmp(cost->owner, setting_owner(scenario, cost->id)) == 0)
            return true;
        has_any = true;
    }
    return !has_any;
}

/* How far a setting lies outside its fitted range. */
static double doublings_outside(const uncertainty_t *uncertainty, const scenario_t *scenario,
                                setting_id_t id)
{
    const fitted_range_t *range = &uncertainty->ranges[id];
    double value = scenario->value[id];

    if (!range->known || (value >= range->low && value <= range->high))
        return 0;
    if (setting(id)->group == GROUP_WORKLOAD && !covers(uncertainty, scenario, true))
        return 0;

    double nearest = value < range->low ? range->low : range->high;
    if (setting(id)->type == TYPE_BOOLEAN || setting(id)->type == TYPE_CHOICE || value <= 0 ||
        nearest <= 0)
        return SWITCH_DOUBLINGS;
    return fabs(log2(value / nearest));
}

/* The most that a setting was in the fitted runs. A fit that does not say is taken to match. */
static double most_fitted(const uncertainty_t *uncertainty, const scenario_t *scenario,
                          setting_id_t id)
{
    return uncertainty->ranges[id].known ? uncertainty->ranges[id].high : scenario->value[id];
}

static double cpu_doublings(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    const double cpus = most_fitted(uncertainty, scenario, SETTING_SOCKETS) *
                        most_fitted(uncertainty, scenario, SETTING_CORES_PER_SOCKET) *
                        scenario->value[SETTING_THREADS_PER_CORE];
    const double fitted = fmin(cpus, most_fitted(uncertainty, scenario, SETTING_CLIENTS));

    return fmax(0, log2(scenario_busy_cpus(scenario) / fitted));
}

static void warn_if_far(const uncertainty_t *uncertainty, const scenario_t *scenario,
                        notes_t *notes)
{
    if (uncertainty->of_other_model)
        notes_add(notes,
                  "the fit was made with another revision of walsim's model, and may no longer "
                  "match its runs; calibrate again");
    if (!covers(uncertainty, scenario, false))
        notes_add(notes, "the machine %s is outside the fit, so its costs are not calibrated",
                  scenario->machine);
    if (!covers(uncertainty, scenario, true))
        notes_add(notes, "the workload %s is outside the fit, so its costs are not calibrated",
                  scenario->workload);
    /* Other builds are what a fit is made to predict, so they are no cause for a warning. */
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const setting_t *kind = setting(id);
        const fitted_range_t *range = &uncertainty->ranges[id];
        bool one = range->low == range->high;

        if (kind->group != GROUP_BUILD &&
            doublings_outside(uncertainty, scenario, id) > FAR_DOUBLINGS)
            notes_add(notes,
                      "%s = %s is far outside what was fitted (%s%s%s), so this is an "
                      "extrapolation; calibrate with a run near it",
                      kind->name, value_format(kind, scenario->value[id]).text,
                      value_format(kind, range->low).text, one ? "" : " to ",
                      one ? "" : value_format(kind, range->high).text);
    }
}

/* The same scenario on the nearest build that was fitted. For most fits, that is the stock one. */
static scenario_t anchor_of(const uncertainty_t *uncertainty, scenario_t scenario)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const fitted_range_t *range = &uncertainty->ranges[id];

        if (setting(id)->group == GROUP_BUILD && range->known)
            scenario.value[id] = fmin(fmax(scenario.value[id], range->low), range->high);
    }
    return scenario;
}

static bool was_fitted(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (doublings_outside(uncertainty, scenario, id) > 0)
            return false;
    return covers(uncertainty, scenario, false) && covers(uncertainty, scenario, true);
}

/*
 * The draws follow a linear picture of the fit, so some of them would miss the fitted runs by far
 * more than those allow. What they spread too much at the anchor is taken out here as well.
 */
static double variance_from_costs(const result_t *result, const double *deviations,
                                  const double *at_anchor, bool anchor_was_fitted)
{
    const double anchor_variance = draws_covariance(at_anchor, at_anchor, ENSEMBLE_DRAWS);
    const double excess = anchor_variance - FITTED_ERROR * FITTED_ERROR;
    double variance = draws_covariance(deviations, deviations, ENSEMBLE_DRAWS) -
                      draws_noise(result, ENSEMBLE_DRAWS);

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
        variance_from_costs(result, deviations, at_anchor, was_fitted(uncertainty, &stock)) +
        pow(uncertainty->discrepancy, 2) + pow(EFFECT_DOUBT * effect, 2) +
        pow(DISCREPANCY_PER_CPU_DOUBLING * cpu_doublings(uncertainty, scenario), 2);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        variance += pow(DISCREPANCY_PER_DOUBLING * doublings_outside(uncertainty, &stock, id), 2);

    const double half = hypot(Z_95 * sqrt(variance), log(fmax(result->tps_high, tps) / tps));
    result->tps_low = fmin(result->tps_low, tps * exp(-half));
    result->tps_high = tps * exp(half);
}

/*
 * Widens the results of up to SCENARIOS_PER_BATCH scenarios. `draws` starts out empty, and ends up
 * with ENSEMBLE_DRAWS results for each scenario in turn, and then for their anchors.
 */
static bool widen_all(const uncertainty_t *uncertainty, batch_t *subjects, batch_t *draws,
                      const study_options_t *options, result_t *results, failure_t *failure)
{
    const simulator_t simulator = {.run = study_run, .options = study_plainly(*options)};
    const size_t count = subjects->count;
    size_t anchors[SCENARIOS_PER_BATCH] = {0};

    for (size_t i = 0; i < count; i++) {
        const scenario_t anchor = anchor_of(uncertainty, subjects->scenarios[i]);

        while (anchors[i] < subjects->count &&
               !same_scenario(&subjects->scenarios[anchors[i]], &anchor))
            anchors[i]++;
        if (anchors[i] == subjects->count)
            batch_add(subjects, &anchor);
    }
    if (subjects->out_of_memory)
        return fail_no_memory(failure);
    for (size_t i = 0; i < subjects->count; i++)
        draws_add(uncertainty, &subjects->scenarios[i], ENSEMBLE_DRAWS, draws);
    if (!batch_run(draws, &simulator, 1, "", failure))
        return false;
    for (size_t i = 0; i < count; i++)
        widen(uncertainty, &subjects->scenarios[i], draws->results + i * ENSEMBLE_DRAWS,
              draws->results + anchors[i] * ENSEMBLE_DRAWS, &results[i]);
    return true;
}

bool ensemble_widen(const scenario_t *scenarios, size_t count, const study_options_t *options,
                    result_t *results, failure_t *failure)
{
    const uncertainty_t *uncertainty = options->uncertainty;
    bool ok = true;

    for (size_t first = 0; ok && study_has_fit(options) && first < count;
         first += SCENARIOS_PER_BATCH) {
        batch_t subjects = {0};
        batch_t draws = {0};

        for (size_t i = first; i < count && i < first + SCENARIOS_PER_BATCH; i++) {
            warn_if_far(uncertainty, &scenarios[i], options->notes);
            batch_add(&subjects, &scenarios[i]);
        }
        ok = widen_all(uncertainty, &subjects, &draws, options, results + first, failure);
        batch_free(&subjects);
        batch_free(&draws);
    }
    return ok;
}

bool ensemble_judge(const scenario_t *scenario, const study_options_t *options,
                    recommendation_t *recommendation, failure_t *failure)
{
    _Static_assert((int)SEARCH_MOST_VALUES <= (int)SCENARIOS_PER_BATCH,
                   "candidates fit in one batch");
    result_t results[SEARCH_MOST_VALUES];
    batch_t subjects = {0};
    batch_t draws = {0};

    if (!study_has_fit(options))
        return true;
    warn_if_far(options->uncertainty, scenario, options->notes);
    for (int c = 0; c < recommendation->count; c++) {
        const scenario_t candidate = candidate_scenario(scenario, &recommendation->candidates[c]);
        batch_add(&subjects, &candidate);
        results[c] = recommendation->candidates[c].result;
    }

    const bool ok = widen_all(options->uncertainty, &subjects, &draws, options, results, failure) &&
                    chances_estimate(recommendation, draws.results, failure);
    for (int c = 0; ok && c < recommendation->count; c++)
        recommendation->candidates[c].result = results[c];
    batch_free(&subjects);
    batch_free(&draws);
    return ok;
}
