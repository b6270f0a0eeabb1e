#include "sim/study/contest.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>

#include "sim/study/round.h"

/* A trial that has clearly lost needs an interval only this many times as wide as asked for. */
#define LOSER_SLACK 5.0

/* The range of a gain dwarfs the noise, so unless a precision is asked for this much more will do.
 */
#define UNASKED_SLACK 3.0
/* However well it is known, a smaller difference is not worth a rebuild. */
#define SMALLEST_DIFFERENCE 0.01

/* One scenario's trials. */
typedef struct {
    const scenario_t *scenario;
    search_plan_t plan;
    estimate_t *trials;
} contest_t;

static int legal_trial_count(const contest_t *contest)
{
    return contest->plan.search.locks.count * contest->plan.combinations;
}

static void plan_next_round(const contest_t *contest, const study_options_t *options)
{
    estimate_t *trials = contest->trials;
    double surely_reached = 0;

    for (int i = 0; i < legal_trial_count(contest); i++)
        if (scenario_can_run(trials[i].scenario))
            surely_reached = fmax(surely_reached, trials[i].tps.mean - estimate_margin(&trials[i]));
    for (int i = 0; i < contest->plan.trial_count; i++) {
        const bool lost = trials[i].tps.mean + estimate_margin(&trials[i]) < surely_reached;
        const double slack = options->precision > 0 ? 1 : UNASKED_SLACK;
        estimate_plan(&trials[i], options, lost && i != contest->plan.stock ? LOSER_SLACK : slack);
    }
}

static bool is_tied(const estimate_t *trial, const estimate_t *best)
{
    const double noise = fmax(hypot(estimate_margin(trial), estimate_margin(best)),
                              SMALLEST_DIFFERENCE * best->tps.mean);
    return best->tps.mean - trial->tps.mean <= noise || !estimate_saw_work(best);
}

/* The first, unless some trial that can run is faster. Counts rise, so the first can if any can. */
static const estimate_t *fastest(const estimate_t *trials, int count)
{
    const estimate_t *best = trials;
    for (int i = 1; i < count; i++)
        if (trials[i].tps.mean > best->tps.mean &&
            (scenario_can_run(trials[i].scenario) || !scenario_can_run(best->scenario)))
            best = &trials[i];
    return best;
}

/* How many of the searched settings, the count apart, a trial changes. */
static int changes(const estimate_t *trial, const scenario_t *scenario)
{
    const double *value = trial->scenario->value;
    return (value[SETTING_ATTEMPTS] != scenario->value[SETTING_ATTEMPTS]) +
           (value[SETTING_WAL_BUFFERS] != scenario->value[SETTING_WAL_BUFFERS]);
}

/* Of a count's trials that tie with `best`, the one that changes least. NULL if none does. */
static const estimate_t *simplest_tie(const contest_t *contest, const estimate_t *trials,
                                      const estimate_t *best)
{
    const estimate_t *found = NULL;
    for (int i = 0; i < contest->plan.combinations; i++)
        if (is_tied(&trials[i], best) && (found == NULL || changes(&trials[i], contest->scenario) <
                                                               changes(found, contest->scenario)))
            found = &trials[i];
    return found;
}

static candidate_t candidate_of(const estimate_t *trial)
{
    const scenario_t *scenario = trial->scenario;

    return (candidate_t){
        .locks = scenario_int(scenario, SETTING_LOCKS),
        .attempts = scenario_int(scenario, SETTING_ATTEMPTS),
        .wal_buffers = scenario->value[SETTING_WAL_BUFFERS],
        .result = estimate_result(trial),
        .crashes = !scenario_can_run(scenario),
    };
}

static candidate_t judge_count(const contest_t *contest, int index, const estimate_t *best)
{
    const int combinations = contest->plan.combinations;
    const estimate_t *trials = contest->trials + (ptrdiff_t)index * combinations;
    const estimate_t *tie =
        scenario_can_run(trials->scenario) ? simplest_tie(contest, trials, best) : NULL;
    candidate_t candidate = candidate_of(tie != NULL ? tie : fastest(trials, combinations));

    candidate.tied = tie != NULL;
    return candidate;
}

/* Each count is entered with the values of the other searched settings that suit it. */
static void enter_candidates(const contest_t *contest, recommendation_t *recommendation)
{
    const estimate_t *best = fastest(contest->trials, legal_trial_count(contest));

    *recommendation =
        (recommendation_t){.count = contest->plan.search.locks.count,
                           .stock = candidate_of(&contest->trials[contest->plan.stock])};
    recommendation->stock.tied = is_tied(&contest->trials[contest->plan.stock], best);
    recommendation->may_keep_stock = contest->plan.stock < legal_trial_count(contest);
    for (int i = 0; i < recommendation->count; i++)
        recommendation->candidates[i] = judge_count(contest, i, best);
}

static bool plan_contests(contest_t *contests, const scenario_t *scenarios, size_t count,
                          const search_t *searches, const search_t *common, size_t *total,
                          failure_t *failure)
{
    for (size_t i = 0; i < count; i++) {
        contests[i] =
            (contest_t){&scenarios[i],
                        search_plan(searches != NULL ? &searches[i] : common, &scenarios[i]), NULL};
        *total += (size_t)contests[i].plan.trial_count;

        const scenario_t fewest = search_trial(&contests[i].plan, &scenarios[i], 0);
        if (!scenario_can_run(&fewest))
            return fail(failure, FAILURE_INPUT,
                        "with any of these counts, a real server dies with \"too many LWLocks "
                        "taken\"; list one of at most %d",
                        MOST_SAFE_LOCKS);
    }
    return true;
}

static bool run_trials(contest_t *contests, size_t count, scenario_t *scenarios, estimate_t *trials,
                       const study_options_t *options, failure_t *failure)
{
    size_t total = 0;
    size_t finished = 0;

    for (size_t i = 0; i < count; i++) {
        contests[i].trials = &trials[total];
        for (int trial = 0; trial < contests[i].plan.trial_count; trial++, total++) {
            scenarios[total] = search_trial(&contests[i].plan, contests[i].scenario, trial);
            trials[total] = estimate_start(&scenarios[total], options);
            if (options->replications == 0 && options->precision == 0)
                trials[total].wanted = FEWEST_REPLICATIONS;
        }
    }
    while (round_size(trials, total) > 0) {
        if (!round_run(trials, total, options, &finished, failure))
            return false;
        for (size_t i = 0; i < count; i++)
            plan_next_round(&contests[i], options);
    }
    return true;
}

static bool answer(contest_t *contests, size_t count, size_t total, const study_options_t *options,
                   recommendation_t *recommendations, failure_t *failure)
{
    scenario_t *scenarios = calloc(total + 1, sizeof *scenarios);
    estimate_t *trials = calloc(total + 1, sizeof *trials);
    const bool allocated = scenarios != NULL && trials != NULL;
    const bool succeeded =
        allocated && run_trials(contests, count, scenarios, trials, options, failure);

    for (size_t i = 0; succeeded && i < count; i++)
        enter_candidates(&contests[i], &recommendations[i]);
    free(scenarios);
    free(trials);
    return allocated ? succeeded : fail_no_memory(failure);
}

bool contests_run(const scenario_t *scenarios, const search_t *searches, size_t count,
                  const study_options_t *options, recommendation_t *recommendations,
                  failure_t *failure)
{
    contest_t *contests = calloc(count + 1, sizeof *contests);
    size_t total = 0;

    if (contests == NULL)
        return fail_no_memory(failure);
    const bool succeeded =
        plan_contests(contests, scenarios, count, searches, options->search, &total, failure) &&
        answer(contests, count, total, options, recommendations, failure);
    free(contests);
    return succeeded;
}
