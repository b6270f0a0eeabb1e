/*
 * The scenario itself is studied just as `run` studies it. A dozen what-ifs at the same precision
 * would take a dozen times as long, so unless a precision is asked for they get a looser one, and
 * share a budget. That is counted in events, so the answer is the same on any host.
 */
#include "sim/explain/explain.h"

#include <math.h>
#include <stdlib.h>

#include "sim/explain/ensemble.h"
#include "sim/explain/what_ifs.h"
#include "sim/study/round.h"

#define WHAT_IF_SLACK 1.5
#define EVENTS_FOR_WHAT_IFS 2e8
#define EVENTS_FOR_PROFILE 1.5e7

enum {
    FEWEST_REPLICATIONS = 3, /* two would make an interval three times as wide */
    FEWEST_PROFILED = 2,
};

/* A replication's tally is scaled to one picosecond. */
static double events_per_replication(const estimate_t *estimate)
{
    const double each = estimate->simulated_seconds * (double)PICOS_PER_SECOND / estimate->done;
    return fmax(1, estimate->tally.accounts.events / estimate->done * each);
}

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
        const double each = events_per_replication(estimate) * wished.stretch / estimate->stretch;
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
        budget -= estimates[i].done * events_per_replication(&estimates[i]);
    while (budget > 0) {
        budget -= plan_within_budget(estimates, count, options, budget);
        if (round_size(estimates, count) == 0)
            break;
        if (!round_run(estimates, count, options, finished, failure))
            return false;
    }
    return true;
}

/* The two estimates are taken as independent. Their common seeds make that err on the safe side. */
static void compare(what_if_t *what_if, const result_t *before)
{
    const result_t *after = &what_if->result;
    const double tps = before->metric[METRIC_TPS];
    const double ratio = tps > 0 ? after->metric[METRIC_TPS] / tps : NAN;
    const double margin =
        hypot(after->tps_high - after->metric[METRIC_TPS], ratio * (before->tps_high - tps)) / tps;
    const bool has_interval = !((before->doubts | after->doubts) & DOUBT_ONE_REPLICATION) &&
                              tps > 0 && before->bottleneck != CAUSE_UNKNOWN;

    what_if->gain = ratio - 1;
    what_if->gain_low = has_interval ? fmax(0, ratio - margin) - 1 : NAN;
    what_if->gain_high = has_interval ? ratio + margin - 1 : NAN;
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
            (double)count * estimates[i].wanted * events_per_replication(base) >
                EVENTS_FOR_WHAT_IFS)
            estimates[i].wanted = FEWEST_REPLICATIONS;
    }

    const bool settled = is_budgeted(options)
                             ? settle_within_budget(estimates, count, options, &finished, failure)
                             : rounds_until_precise(estimates, count, options, &finished, failure);
    for (size_t i = 0; settled && i < count; i++) {
        explanation->what_ifs[i].result = estimate_result(&estimates[i]);
        compare(&explanation->what_ifs[i], &explanation->result);
    }
    free(estimates);
    return settled;
}

/* As many of the scenario's own replications as can be afforded, at their mean length. */
static study_options_t options_for_profile(const estimate_t *base, study_options_t options)
{
    const double affordable = EVENTS_FOR_PROFILE / events_per_replication(base);

    options.replications = (int)fmin(base->done, fmax(FEWEST_PROFILED, affordable));
    if (options.duration == 0)
        options.duration = base->simulated_seconds / base->done * SECOND;
    return options;
}

bool explain(const scenario_t *scenario, const study_options_t *options, explanation_t *explanation,
             failure_t *failure)
{
    estimate_t base = estimate_start(scenario, options);
    size_t finished = 0;

    if (!rounds_until_precise(&base, 1, options, &finished, failure))
        return false;
    *explanation = (explanation_t){.result = estimate_result(&base)};

    const cause_t limit = explanation->result.bottleneck;
    const study_options_t profiling = options_for_profile(&base, *options);
    explanation->held_up = (base.tally.waiting[limit] + base.tally.wasting[limit]) /
                           base.tally.samples / scenario->value[SETTING_CLIENTS];
    what_ifs_propose(scenario, explanation);
    if (!profile_make(scenario, &profiling, &explanation->profile, failure) ||
        !try_what_ifs(explanation, &base, options, finished, failure) ||
        !what_ifs_widen(scenario, options, explanation, failure))
        return false;
    explanation_conclude(explanation, scenario);
    result_note_doubts(&explanation->result, options->notes);
    for (int i = 0; i < explanation->what_if_count; i++)
        result_note_doubts(&explanation->what_ifs[i].result, options->notes);
    return true;
}
