#include "sim/study/basis.h"

#include <math.h>
#include <string.h>

#include "scenario/costs.h"

#define SWITCH_DOUBLINGS 3.0 /* what a choice that was never fitted counts for */
#define FAR_DOUBLINGS 2.0
#define POOR_DISCREPANCY 0.15 /* tells a poor fit whose file does not list its misses */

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

double doublings_outside(const uncertainty_t *uncertainty, const scenario_t *scenario,
                         setting_id_t id)
{
    const fitted_range_t *range = &uncertainty->ranges[id];
    double value = scenario->value[id];

    if (!range->known || (value >= range->low && value <= range->high))
        return 0;
    if (setting(id)->group == GROUP_WORKLOAD && !covers(uncertainty, scenario, true))
        return 0;

    /* Without a standby to wait for, all levels of commit but off are one. */
    if (id == SETTING_SYNCHRONOUS_COMMIT && value > 0 && range->high > 0)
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

double cpu_doublings(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    const double cpus = most_fitted(uncertainty, scenario, SETTING_SOCKETS) *
                        most_fitted(uncertainty, scenario, SETTING_CORES_PER_SOCKET) *
                        scenario->value[SETTING_THREADS_PER_CORE];
    const double fitted = fmin(cpus, most_fitted(uncertainty, scenario, SETTING_CLIENTS));

    return fmax(0, log2(scenario_busy_cpus(scenario) / fitted));
}

void basis_warn(const uncertainty_t *uncertainty, const scenario_t *scenario, notes_t *notes)
{
    if (uncertainty->worst_miss != 0)
        notes_add(notes,
                  "the fit missed its own runs, the worst by %+.0f%%, so what it says of others is "
                  "in doubt",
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

scenario_t anchor_of(const uncertainty_t *uncertainty, scenario_t scenario)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const fitted_range_t *range = &uncertainty->ranges[id];

        if (setting(id)->group == GROUP_BUILD && range->known)
            scenario.value[id] = fmin(fmax(scenario.value[id], range->low), range->high);
    }
    return scenario;
}

bool was_fitted(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (doublings_outside(uncertainty, scenario, id) > 0)
            return false;
    return covers(uncertainty, scenario, false) && covers(uncertainty, scenario, true);
}

basis_t basis_of(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    if (uncertainty == NULL || !uncertainty->present)
        return BASIS_PRESETS;
    if (uncertainty->worst_miss != 0 || uncertainty->discrepancy > POOR_DISCREPANCY)
        return BASIS_POOR_FIT;
    bool far = !covers(uncertainty, scenario, false) || !covers(uncertainty, scenario, true) ||
               cpu_doublings(uncertainty, scenario) > 1;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        far |= setting(id)->group != GROUP_BUILD &&
               doublings_outside(uncertainty, scenario, id) > FAR_DOUBLINGS;
    return far ? BASIS_EXTRAPOLATED : BASIS_FIT;
}

const char *basis_name(basis_t basis)
{
    static const char *const names[] = {"fit", "extrapolated", "presets", "poor-fit"};
    return names[basis];
}

const char *basis_sentence(basis_t basis)
{
    static const char *const sentences[] = {
        [BASIS_FIT] = "Basis: a fit to runs like this one.",
        [BASIS_EXTRAPOLATED] = "Basis: extrapolated, from a fit to runs unlike this one.",
        [BASIS_PRESETS] = "Basis: presets, fitted to no run of this server.",
        [BASIS_POOR_FIT] = "Basis: a poor fit. The model does not match what was measured.",
    };
    return sentences[basis];
}
