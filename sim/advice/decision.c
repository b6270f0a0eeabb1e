/* Summarises the posterior's draws as a gain, and applies the rule of decision.h. */
#include "sim/advice/decision.h"

#include <math.h>

#include "scenario/setting_list.h"

#define MIN_REGRET_TO_BENCHMARK 0.01 /* an expected loss of this share of the TPS */

double centre_gain(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch)
{
    return expm1(posterior_centre(ensemble, base, patch));
}

gain_t gain_of(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch)
{
    const double simulated = centre_gain(ensemble, base, patch);
    if (isnan(simulated))
        return (gain_t){NAN, NAN, NAN, NAN, NAN, NAN};

    const draws_t draws = posterior_gain(ensemble, base, patch);
    gain_t gain = {.value = simulated, .expected = expm1(draws_mean(&draws))};

    draws_interval(draws, 0.9, &gain.low, &gain.high);
    gain.low = fmin(expm1(gain.low), simulated);
    gain.high = fmax(expm1(gain.high), simulated);
    /* If a measurement contradicts the simulation, the real gain may well be zero. */
    if (is_conflict(&ensemble->fit->conflict)) {
        gain.low = fmin(gain.low, 0);
        gain.high = fmax(gain.high, 0);
    }
    for (int m = 0; m < DRAWS; m++) {
        const double net = draws.at[m] - log1p(COST_OF_CHANGE);

        gain.chance += net > 0 ? 1.0 / DRAWS : 0;
        gain.regret += fmax(0, gain_is_worthwhile(gain) ? -net : net) / DRAWS;
    }
    return gain;
}

bool gain_is_close(gain_t gain)
{
    return gain.regret >= MIN_REGRET_TO_BENCHMARK;
}

alternative_t alternative_of(double gain, double distance, bool is_allowed)
{
    if (!is_allowed || (isnan(gain) && distance > 0))
        return (alternative_t){-INFINITY, distance};
    return (alternative_t){isnan(gain) ? 0 : log1p(gain), distance};
}

double net_worth(alternative_t alternative)
{
    return alternative.worth - (alternative.distance > 0 ? log1p(COST_OF_CHANGE) : 0);
}

alternative_t ranked_by_distance(alternative_t alternative)
{
    return (alternative_t){isinf(alternative.worth) ? -INFINITY : -alternative.distance,
                           alternative.distance};
}

int decide(const alternative_t *alternatives, int count)
{
    double of_keeping = -INFINITY;
    int best = 0;

    for (int i = 0; i < count; i++) {
        best = net_worth(alternatives[i]) > net_worth(alternatives[best]) ? i : best;
        if (alternatives[i].distance == 0)
            of_keeping = fmax(of_keeping, alternatives[i].worth);
    }

    const double enough = fmax(of_keeping, net_worth(alternatives[best]) - log1p(TIE_MARGIN));
    for (int i = 0; i < count; i++)
        if (net_worth(alternatives[i]) > enough &&
            alternatives[i].distance < alternatives[best].distance)
            best = i;
    return best;
}

/* Sets a ranged setting to one end. A scenario that gives it a single value keeps that value. */
static scenario_t at_end(scenario_t scenario, setting_id_t id, double end)
{
    if (scenario_range(&scenario, id) != NULL)
        scenario_set(&scenario, id, end);
    return scenario;
}

static deciding_range_t range_at_ends(ensemble_t *ensemble, const scenario_t *base,
                                      const scenario_t *patch, range_t range)
{
    const scenario_t sides[2][2] = {
        {at_end(*base, range.id, range.low), at_end(*patch, range.id, range.low)},
        {at_end(*base, range.id, range.high), at_end(*patch, range.id, range.high)}};

    do
        for (int end = 0; end < 2; end++)
            ensemble_ask_gain(ensemble, &sides[end][0], &sides[end][1]);
    while (ensemble_advance(ensemble));
    if (ensemble->failed)
        return (deciding_range_t){0};
    return (deciding_range_t){range, gain_of(ensemble, &sides[0][0], &sides[0][1]),
                              gain_of(ensemble, &sides[1][0], &sides[1][1])};
}

deciding_range_t deciding_range_find(ensemble_t *ensemble, const scenario_t *base,
                                     const scenario_t *patch, sensitivity_t *sensitivity)
{
    deciding_range_t first = {0};

    if (same_scenario(base, patch))
        return first;
    for (int i = 0; i < SCENARIO_MAX_RANGES && base->ranges[i].high > 0; i++) {
        const range_t range = base->ranges[i];
        const deciding_range_t ends = range_at_ends(ensemble, base, patch, range);
        const double effect = ends.at_high.value - ends.at_low.value;

        if (!isnan(effect))
            sensitivity_put(sensitivity, (influence_t){range, base->value[range.id], effect});
        if (first.range.high == 0 &&
            gain_is_worthwhile(ends.at_low) != gain_is_worthwhile(ends.at_high) &&
            fabs(ends.at_high.expected - ends.at_low.expected) > COST_OF_CHANGE)
            first = ends;
    }
    return first;
}
