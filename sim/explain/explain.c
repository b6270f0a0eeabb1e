/*
 * The scenario itself is studied just as `run` studies it. A dozen what-ifs at the same precision
 * would take a dozen times as long, so unless a precision is asked for they get a looser one, and
 * share a budget. That is counted in events, so the answer is the same on any host.
 */
#include "sim/explain/explain.h"

#include <math.h>
#include <stdlib.h>

#include "sim/explain/what_ifs.h"
#include "sim/study/bottleneck.h"
#include "sim/study/round.h"

#define WHAT_IF_SLACK 1.5
#define EVENTS_FOR_WHAT_IFS 2e8
#define EVENTS_FOR_PROFILE 1.5e7

enum {
    FEWEST_PROFILED = 2,
};

static bool is_budgeted(const study_options_t *options)
{
    return options->precision == 0 && options->replications == 0;
}

/* What an estimate would do with no budget. It may want to start again with longer replications. */
static estimate_t wish(estimate_t estimate, const study_options_t *options)
{
    estimate_plan(&estimate, options, WHAT_IF_SLACK);
    estimate.doubts &= ~(unsigned)DOUBT_IMPRECISE; /* no precision was asked for */
    return estimate;
}

/* How much an estimate deserves of the budget: its relative margin, unless it is good enough. */
static double need(const estimate_t *estimate, const study_options_t *options)
{
    const estimate_t wished = wish(*estimate, options);

    if (wished.wanted == wished.done || estimate->tps.mean <= 0)
        return 0;
    return fmax(STUDY_DEFAULT_PRECISION, estimate_margin(estimate) / estimate->tps.mean);
}

/* Returns the events that the next round is expected to take. */
static double plan_within_budget(estimate_t *estimates, size_t count,
                                 const study_options_t *options, double budget)
{
    double needs = 0;
    double planned = 0;

    for (size_t i = 0; i < count; i++)
        needs += need(&estimates[i], options);
    for (estimate_t *estimate = estimates; needs > 0 && estimate < estimates + count; estimate++) {
        estimate_t wished = wish(*estimate, options);
        const double each = estimate_events(estimate) * wished.stretch / estimate->stretch;
        const double affordable = floor(budget * need(estimate, options) / needs / each);
        const int more = (int)fmin(wished.wanted - wished.done, affordable);

        if (more < (wished.done > 0 ? 1 : FEWEST_REPLICATIONS))
            continue;
        wished.wanted = wished.done + more;
        *estimate = wished;
        planned += more * each;
    }
    return planned;
}

static bool settle_within_budget(estimate_t *estimates, size_t count,
                                 const study_options_t *options, size_t *finished,
                                 failure_t *failure)
{
    double budget = EVENTS_FOR_WHAT_IFS;

    if (!round_run(estimates, count, options, finished, failure))
        return false;
    for (size_t i = 0; i < count; i++)
        budget -= estimates[i].done * estimate_events(&estimates[i]);
    while (budget > 0) {
        budget -= plan_within_budget(estimates, count, options, budget);
        if (round_size(estimates, count) == 0)
            break;
        if (!round_run(estimates, count, options, finished, failure))
            return false;
    }
    return true;
}

static bool try_what_ifs(explanation_t *explanation, const estimate_t *base,
                         const study_options_t *options, size_t finished, failure_t *failure)
{
    const size_t count = (size_t)explanation->what_if_count;
    estimate_t *estimates = calloc(count + 1, sizeof *estimates);

    if (estimates == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < count; i++) {
        estimates[i] = estimate_start(&explanation->what_ifs[i].scenario, options);
        estimates[i].stretch = base->stretch; /* like is compared with like */
        if (is_budgeted(options) &&
            (double)count * estimates[i].wanted * estimate_events(base) > EVENTS_FOR_WHAT_IFS)
            estimates[i].wanted = FEWEST_REPLICATIONS;
    }

    const bool settled = is_budgeted(options)
                             ? settle_within_budget(estimates, count, options, &finished, failure)
                             : rounds_until_precise(estimates, count, options, &finished, failure);
    for (size_t i = 0; settled && i < count; i++)
        explanation->what_ifs[i].result = estimate_result(&estimates[i]);
    free(estimates);
    return settled;
}

/* Gives each what-if its gain over the scenario. */
static bool weigh_what_ifs(const scenario_t *scenario, const study_options_t *options,
                           explanation_t *explanation, failure_t *failure)
{
    const size_t count = (size_t)explanation->what_if_count;
    const double tps = explanation->result.metric[METRIC_TPS];
    scenario_t scenarios[MOST_WHAT_IFS + 1] = {*scenario};
    result_t results[MOST_WHAT_IFS + 1] = {explanation->result};
    outlook_t outlooks[MOST_WHAT_IFS + 1];
    study_options_t quiet = *options; /* a what-if is meant to lie outside a fit */

    for (size_t i = 0; i < count; i++) {
        scenarios[i + 1] = explanation->what_ifs[i].scenario;
        results[i + 1] = explanation->what_ifs[i].result;
    }
    quiet.notes = NULL;
    if (study_has_fit(options))
        basis_warn(options->uncertainty, scenario, options->notes);
    if (!ensemble_look(scenarios, count + 1, &quiet, results, outlooks, failure))
        return false;
    explanation->result = results[0];
    explanation->grounds.basis = outlooks[0].basis;
    for (size_t i = 0; i < count; i++) {
        what_if_t *what_if = &explanation->what_ifs[i];

        what_if->result = results[i + 1];
        what_if->effect = effect_between(&outlooks[0], &outlooks[i + 1]);
        what_if->gain = gain_of(&what_if->effect, SHIPPED_MODEL_ERROR);
        what_if->gain.value = tps > 0 ? what_if->result.metric[METRIC_TPS] / tps - 1 : NAN;
    }
    results_note_doubts(scenarios, results, count + 1, options->notes);
    return true;
}

/* As many of the scenario's own replications as can be afforded, at their mean length. */
static study_options_t options_for_profile(const estimate_t *base, study_options_t options)
{
    const double affordable = EVENTS_FOR_PROFILE / estimate_events(base);

    options.replications = (int)fmin(base->done, fmax(FEWEST_PROFILED, affordable));
    if (options.duration == 0)
        options.duration = base->simulated_seconds / base->done * SECOND;
    return options;
}

bool explain(const scenario_t *scenario, const hints_t *hints, const study_options_t *options,
             explanation_t *explanation, failure_t *failure)
{
    estimate_t base = estimate_start(scenario, options);
    size_t finished = 0;

    if (!rounds_until_precise(&base, 1, options, &finished, failure))
        return false;
    *explanation = (explanation_t){.result = estimate_result(&base)};

    const study_options_t profiling = options_for_profile(&base, *options);
    explanation->held_up = bottleneck_share(&base.tally, scenario);
    what_ifs_propose(scenario, hints->locks, explanation);
    if (!profile_make(scenario, &profiling, &explanation->profile, failure) ||
        !try_what_ifs(explanation, &base, options, finished, failure) ||
        !weigh_what_ifs(scenario, options, explanation, failure))
        return false;
    explanation_conclude(explanation, scenario, hints);
    return true;
}
