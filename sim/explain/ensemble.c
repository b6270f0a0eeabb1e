/*
 * Much of what a fit leaves open moves the scenario and its what-ifs alike, and leaves a gain as it
 * is. So both are simulated again with the same few sets of costs, and a gain's interval is widened
 * only by how much their ratio varies.
 */
#include "sim/explain/ensemble.h"

#include <math.h>

#include "sim/study/draws.h"
#include "sim/study/ensemble.h"

enum {
    DRAWS = 4
};

static double log_margin(const result_t *result)
{
    return log(result->tps_high / result->metric[METRIC_TPS]);
}

/* `before` has the noise alone in its interval, and `forecast` the fit's uncertainty too. */
static void widen(what_if_t *what_if, const result_t *before, const result_t *forecast,
                  const result_t *draws_before, const result_t *draws_after)
{
    const double tps = what_if->result.metric[METRIC_TPS];
    const double ratio = 1 + what_if->gain;
    double deviations[DRAWS];
    double common[DRAWS];

    if (!(ratio > 0) || isnan(what_if->gain_low))
        return;
    draws_deviations(draws_before, DRAWS, common);
    draws_deviations(draws_after, DRAWS, deviations);
    for (int i = 0; i < DRAWS; i++)
        deviations[i] -= common[i];

    const double variance = draws_covariance(deviations, deviations, DRAWS) -
                            draws_noise(before, DRAWS) - draws_noise(&what_if->result, DRAWS);
    const double of_gain =
        hypot(Z_95 * sqrt(fmax(0, variance)), log((1 + what_if->gain_high) / ratio));
    const double of_tps = hypot(of_gain, log_margin(forecast));

    what_if->gain_low = fmin(what_if->gain_low, ratio * exp(-of_gain) - 1);
    what_if->gain_high = ratio * exp(of_gain) - 1;
    what_if->result.tps_low = fmin(what_if->result.tps_low, tps * exp(-of_tps));
    what_if->result.tps_high = tps * exp(of_tps);
}

bool what_ifs_widen(const scenario_t *scenario, const study_options_t *options,
                    explanation_t *explanation, failure_t *failure)
{
    const simulator_t simulator = {.run = study_run, .options = study_plainly(*options)};
    result_t forecast = explanation->result;
    batch_t batch = {0};

    if (!study_has_fit(options))
        return true;
    draws_add(options->uncertainty, scenario, DRAWS, &batch);
    for (int i = 0; i < explanation->what_if_count; i++)
        draws_add(options->uncertainty, &explanation->what_ifs[i].scenario, DRAWS, &batch);

    const bool ran = ensemble_widen(scenario, 1, options, &forecast, failure) &&
                     batch_run(&batch, &simulator, 1, "", failure);
    if (ran) {
        for (int i = 0; i < explanation->what_if_count; i++)
            widen(&explanation->what_ifs[i], &explanation->result, &forecast, batch.results,
                  batch.results + (size_t)(i + 1) * DRAWS);
        explanation->result = forecast;
    }
    batch_free(&batch);
    return ran;
}
