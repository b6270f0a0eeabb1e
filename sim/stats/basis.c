/* Measures how far a scenario is from the fitted runs, and finds the nearest. See basis.h. */
#include "sim/stats/basis.h"

#include <math.h>
#include <string.h>

#include "scenario/costs.h"
#include "sim/stats/discrepancy.h"
#include "sim/stats/samples.h"

#define EXTRAPOLATION_DOUBLINGS 2.0

static bool covers(const uncertainty_t *uncertainty, const scenario_t *scenario, bool workload)
{
    bool has_any = false;

    for (size_t i = 0; i < uncertainty->cost_count; i++) {
        const fitted_cost_t *cost = &uncertainty->costs[i];

        if (cost->id == SETTING_COUNT || (setting(cost->id)->group == GROUP_WORKLOAD) != workload ||
            setting_is_of_device(cost->id))
            continue;
        if (scenario->origin[cost->id] == ORIGIN_FILE ||
            strcmp(cost->owner, setting_owner(scenario, cost->id)) == 0)
            return true;
        has_any = true;
    }
    return !has_any;
}

static double doublings_outside(const fitted_range_t *range, setting_id_t id, double value)
{
    /* Without a synchronous standby, all levels of synchronous_commit but off behave alike. */
    if (!range->known || (id == SETTING_SYNCHRONOUS_COMMIT && value > 0 && range->high > 0))
        return 0;
    return setting_doublings(id, value, fmin(fmax(value, range->low), range->high));
}

/*
 * Whether a setting lies far outside the fitted runs. Build settings never do, because predicting
 * other builds is the purpose of a fit.
 */
static bool is_far(const uncertainty_t *uncertainty, const scenario_t *scenario, setting_id_t id)
{
    const range_t ends = scenario_ends(scenario, id);

    if (setting(id)->group == GROUP_BUILD ||
        (setting(id)->group == GROUP_WORKLOAD && !covers(uncertainty, scenario, true)))
        return false;
    return fmax(doublings_outside(&uncertainty->ranges[id], id, ends.low),
                doublings_outside(&uncertainty->ranges[id], id, ends.high)) >
           EXTRAPOLATION_DOUBLINGS;
}

/* A setting's largest value in the fitted runs, or the scenario's if the fit does not say. */
static double most_fitted(const uncertainty_t *uncertainty, const scenario_t *scenario,
                          setting_id_t id)
{
    return uncertainty->ranges[id].known ? uncertainty->ranges[id].high : scenario->value[id];
}

double cpu_doublings(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    const double cpus = most_fitted(uncertainty, scenario, SETTING_SOCKETS) *
                        most_fitted(uncertainty, scenario, SETTING_CORES_PER_SOCKET) *
                        scenario->value[SETTING_THREADS_PER_CORE];
    const double fitted = fmin(cpus, most_fitted(uncertainty, scenario, SETTING_CLIENTS));

    return fmax(0, log2(scenario_busy_cpus(scenario) / fitted));
}

static bool kept_up(const fitted_run_t *run)
{
    return run->value[SETTING_RATE] > 0;
}

/* Whether every run kept up with a rate, and the scenario asks for more than any of them. */
static bool exceeds_rates(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    const double rate = scenario_ends(scenario, SETTING_RATE).high;

    for (size_t i = 0; i < uncertainty->run_count; i++)
        if (!kept_up(&uncertainty->runs[i]) ||
            (rate > 0 && rate <= uncertainty->runs[i].value[SETTING_RATE]))
            return false;
    return uncertainty->run_count > 0;
}

void basis_warn(const uncertainty_t *uncertainty, const scenario_t *scenario, notes_t *notes)
{
    if (!uncertainty->present)
        return;
    if (uncertainty->worst_miss != 0)
        notes_add(notes,
                  "the fit missed its own runs, the worst by %+.0f%%, so its predictions for other "
                  "runs are in doubt",
                  100 * uncertainty->worst_miss);
    if (uncertainty->drift != 0)
        notes_add(notes,
                  "the fitted runs drifted by %+.0f%% from their first repeats to their last, so "
                  "the server was not steady",
                  100 * uncertainty->drift);
    if (uncertainty->of_other_model)
        notes_add(notes,
                  "the fit was made with another revision of walsim's model, and may no longer "
                  "match its runs; calibrate again");
    if (!covers(uncertainty, scenario, true))
        notes_add(notes, "the workload %s is outside the fit, so its costs are not calibrated",
                  scenario->workload);
    if (exceeds_rates(uncertainty, scenario))
        notes_add(notes, "every fitted run kept up with a lower rate, so none shows how much the "
                         "server can do; calibrate with a run that has no rate");
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const setting_t *kind = setting(id);
        const fitted_range_t *range = &uncertainty->ranges[id];
        bool one = range->low == range->high;

        if (is_far(uncertainty, scenario, id))
            notes_add(notes,
                      "%s = %s is far outside what was fitted (%s%s%s), so this is an "
                      "extrapolation; calibrate with a run near it",
                      kind->name, scenario_format(scenario, id).text,
                      value_format(kind, range->low).text, one ? "" : " to ",
                      one ? "" : value_format(kind, range->high).text);
    }
}

static double distance_to(const fitted_run_t *run, const scenario_t *scenario)
{
    /* A different name may still mean the same thing, so it is only a large penalty. */
    const double name_penalty = 1000;
    double sum = name_penalty * ((strcmp(run->machine, scenario->machine) != 0) +
                                 (strcmp(run->workload, scenario->workload) != 0));

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (!isnan(run->value[id]) && id != SETTING_RATE)
            sum += setting_doublings(id, run->value[id], scenario->value[id]);
    return sum;
}

/*
 * Whether the run differs from the scenario in nothing but the rate. A setting that the fit does
 * not record is assumed to match, unless the user has overridden it.
 */
static bool is_server_of(const uncertainty_t *uncertainty, const fitted_run_t *run,
                         const scenario_t *scenario)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const fitted_range_t *range = &uncertainty->ranges[id];

        if (id != SETTING_RATE && setting(id)->type != TYPE_NAME &&
            (scenario_range(scenario, id) != NULL ||
             (range->known ? doublings_outside(range, id, scenario->value[id]) > 0
                           : scenario->origin[id] > ORIGIN_FILE)))
            return false;
    }
    return distance_to(run, scenario) == 0;
}

double rate_kept(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    double most = 0;

    for (size_t i = 0; i < uncertainty->run_count; i++)
        if (kept_up(&uncertainty->runs[i]) &&
            is_server_of(uncertainty, &uncertainty->runs[i], scenario))
            most = fmax(most, uncertainty->runs[i].value[SETTING_RATE]);
    return most;
}

/*
 * If the fit lists no runs, the nearest settings within its ranges stand in for one. The anchor
 * gets the fit's costs and a single value of each setting, as the real run had, even where the
 * scenario overrides a cost or gives a range.
 */
bool anchor_find(const uncertainty_t *uncertainty, const scenario_t *scenario, anchor_t *anchor)
{
    const fitted_run_t *nearest = NULL;

    if (!uncertainty->present || !covers(uncertainty, scenario, false) ||
        !covers(uncertainty, scenario, true))
        return false;
    for (size_t i = 0; i < uncertainty->run_count; i++)
        if (!kept_up(&uncertainty->runs[i]) &&
            (nearest == NULL ||
             distance_to(&uncertainty->runs[i], scenario) < distance_to(nearest, scenario)))
            nearest = &uncertainty->runs[i];
    if (nearest == NULL && uncertainty->run_count > 0)
        return false;

    *anchor = nearest != NULL
                  ? (anchor_t){*scenario, nearest->residual, nearest->error, nearest->fit_sd}
                  : (anchor_t){*scenario, 0, uncertainty->discrepancy, uncertainty->discrepancy};
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const fitted_range_t *range = &uncertainty->ranges[id];
        const fitted_cost_t *cost = find_fitted(uncertainty, scenario, id);
        double value = anchor->scenario.value[id];

        if (cost != NULL && !has_value_of(scenario, cost)) {
            value = cost->value;
            anchor->scenario.origin[id] = ORIGIN_FILE;
        } else if (nearest != NULL && !isnan(nearest->value[id]))
            value = nearest->value[id];
        else if (range->known)
            value = fmin(fmax(value, range->low), range->high);
        if (value != anchor->scenario.value[id] || scenario_range(scenario, id) != NULL)
            scenario_set(&anchor->scenario, id, value);
    }
    return true;
}

basis_t basis_of(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    if (is_conflict(&uncertainty->conflict))
        return BASIS_POOR_FIT;
    if (!uncertainty->present)
        return BASIS_PRESETS;
    bool far = !covers(uncertainty, scenario, false) || !covers(uncertainty, scenario, true) ||
               cpu_doublings(uncertainty, scenario) > 1 || exceeds_rates(uncertainty, scenario);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        far |= is_far(uncertainty, scenario, id);
    return far ? BASIS_EXTRAPOLATED : BASIS_FIT;
}

const char *basis_name(basis_t basis)
{
    static const char *const names[] = {"fit", "extrapolated", "presets", "poor-fit"};
    return names[basis];
}
