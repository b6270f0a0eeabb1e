/*
 * Chooses benchmark runs greedily, by their expected value of information.
 *
 * The posterior's draws give the covariance of the results of all candidate runs. From that follows
 * how much each run would reduce the uncertainty, and so how much better the choice of a count is
 * expected to be once its result is known. We take the best run, update the covariance, and repeat.
 * A run that needs another build must also pay for that build.
 */
#include "sim/advice/plan.h"

#include <math.h>
#include <stdlib.h>

#include "scenario/setting_list.h"
#include "sim/advice/recommend.h"

/*
 * A small reward for any reduction of uncertainty. It matters only when the choice is all but
 * settled, and then sends the runs to whatever is least known.
 */
#define EXPLORATION_BONUS 1e-3

/* A build for a benchmark is charged a third of what a rebuild for production is. */
#define COST_OF_BUILD (COST_OF_CHANGE / 3)

/* The joint distribution of the runs' log TPS, relative to the stock server's. */
typedef struct {
    size_t count;
    size_t stock;
    size_t favourite;
    /* net_worth() of each run, or -INFINITY for a run with another number of clients. */
    double worth[MOST_CANDIDATE_RUNS];
    double covariance[MOST_CANDIDATE_RUNS][MOST_CANDIDATE_RUNS];
} belief_t;

static void add_candidate(plan_t *plan, scenario_t scenario, setting_id_t id, double value)
{
    if (scenario.value[id] != value)
        scenario_set(&scenario, id, value);
    if (plan->count == 0 || !same_scenario(&plan->runs[plan->count - 1].scenario, &scenario))
        plan->runs[plan->count++].scenario = scenario;
}

/*
 * The candidates are every lock count at the given load, and the stock build at two lighter loads,
 * since those need no rebuild.
 */
static void list_candidates(const scenario_t *stock, plan_t *plan)
{
    *plan = (plan_t){0};
    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        if (1 << i == STOCK_LOCKS) {
            add_candidate(plan, *stock, SETTING_CLIENTS, 1);
            add_candidate(plan, *stock, SETTING_CLIENTS, ceil(stock->value[SETTING_CLIENTS] / 4));
        }
        add_candidate(plan, *stock, SETTING_LOCKS, 1 << i);
    }
}

static belief_t belief_from(const plan_t *plan, const scenario_t *stock, const draws_t *draws)
{
    /* Only gains were drawn, so add a variance that all runs share for the absolute TPS. */
    const double unknown_level = 1;
    alternative_t alternatives[MOST_CANDIDATE_RUNS] = {0};
    belief_t belief = {.count = plan->count};

    for (size_t a = 0; a < plan->count; a++) {
        const scenario_t *run = &plan->runs[a].scenario;
        const double distance = fabs(log2(run->value[SETTING_LOCKS] / STOCK_LOCKS));

        belief.stock = same_scenario(run, stock) ? a : belief.stock;
        alternatives[a] = alternative_of(expm1(draws_mean(&draws[a])), distance,
                                         same_setting(run, stock, SETTING_CLIENTS));
        belief.worth[a] = net_worth(alternatives[a]);
        for (size_t b = 0; b < plan->count; b++)
            belief.covariance[a][b] = unknown_level + draws_covariance(&draws[a], &draws[b]);
    }
    belief.favourite = (size_t)decide(alternatives, (int)plan->count);
    return belief;
}

/* Returns the belief after one run has been measured, by the Kalman update of the covariance. */
static belief_t after_run(const belief_t *belief, size_t run)
{
    const double variance = belief->covariance[run][run] + pow(REPEAT_SPREAD, 2);
    belief_t after = *belief;

    for (size_t a = 0; a < belief->count; a++)
        for (size_t b = 0; b < belief->count; b++)
            after.covariance[a][b] -=
                belief->covariance[a][run] * belief->covariance[run][b] / variance;
    return after;
}

static double variance_of_gap(const belief_t *belief, size_t rival)
{
    const size_t favourite = belief->favourite;

    return belief->covariance[rival][rival] + belief->covariance[favourite][favourite] -
           2 * belief->covariance[rival][favourite];
}

/*
 * The expected gain from being free to switch from the favourite to a rival, if new results move
 * the estimate of the gap between them with this variance.
 */
static double value_of_switching(const belief_t *belief, size_t rival, double variance)
{
    const double sd = sqrt(fmax(0, variance));
    const double z = fabs(belief->worth[belief->favourite] - belief->worth[rival]) / sd;

    if (!isfinite(z))
        return 0;
    return sd * (exp(-z * z / 2) / sqrt(2 * M_PI) - z * erfc(z / M_SQRT2) / 2 + EXPLORATION_BONUS);
}

static double value_of_information(const belief_t *before, const belief_t *after)
{
    double sum = 0;

    for (size_t i = 0; i < before->count; i++)
        sum +=
            value_of_switching(before, i, variance_of_gap(before, i) - variance_of_gap(after, i));
    return sum;
}

/*
 * The share by which the standard deviations of the gaps between the favourite and its rivals
 * shrink. Each rival is weighted by the value of knowing its gap exactly.
 */
static double narrowing(const belief_t *before, const belief_t *after)
{
    double whole = 0;
    double left = 0;

    for (size_t i = 0; i < before->count; i++) {
        const double weight = value_of_switching(before, i, variance_of_gap(before, i));

        whole += weight;
        if (weight > 0)
            left += weight * sqrt(fmax(0, variance_of_gap(after, i) / variance_of_gap(before, i)));
    }
    return whole > 0 ? 1 - left / whole : 0;
}

/*
 * The stock build exists already. The first other build is free too, because without it there would
 * be nothing to compare.
 */
static double build_cost(const plan_t *plan, size_t run)
{
    bool has_other = false;

    if (plan->runs[run].repeats > 0 || plan->runs[run].scenario.value[SETTING_LOCKS] == STOCK_LOCKS)
        return 0;
    for (size_t i = 0; i < plan->count; i++)
        has_other |=
            plan->runs[i].repeats > 0 && plan->runs[i].scenario.value[SETTING_LOCKS] != STOCK_LOCKS;
    return has_other ? COST_OF_BUILD : 0;
}

static void allocate_runs(plan_t *plan, int runs, const belief_t *prior)
{
    belief_t belief = after_run(prior, prior->stock);

    for (size_t i = 0; i < plan->count; i++) {
        const belief_t after = after_run(&belief, i);

        plan->runs[i].worth = value_of_information(&belief, &after);
        plan->runs[i].narrowing = narrowing(&belief, &after);
    }
    plan->runs[prior->stock].repeats = 1;
    for (int left = runs - 1; left > 0; left--) {
        size_t best = prior->stock;
        double most = -INFINITY;

        for (size_t i = 0; i < plan->count; i++) {
            const belief_t after = after_run(&belief, i);
            const double worth = value_of_information(prior, &after) - build_cost(plan, i);

            best = worth > most ? i : best;
            most = fmax(most, worth);
        }
        plan->runs[best].repeats++;
        belief = after_run(&belief, best);
    }
}

bool plan_runs(const scenario_t *scenario, int runs, const study_options_t *options, plan_t *plan,
               failure_t *failure)
{
    const scenario_t stock = with_stock_locks(*scenario);
    ensemble_t ensemble = ensemble_open(options, failure);
    scenario_t candidates[MOST_CANDIDATE_RUNS];

    list_candidates(&stock, plan);
    for (size_t i = 0; i < plan->count; i++)
        candidates[i] = plan->runs[i].scenario;
    do
        for (size_t i = 0; i < plan->count; i++)
            ensemble_ask_gain(&ensemble, &stock, &candidates[i]);
    while (ensemble_advance(&ensemble));

    const bool simulated = !ensemble.failed;
    for (size_t i = 0; simulated && i < plan->count; i++)
        plan->runs[i].gain = candidates[i].value[SETTING_LOCKS] != STOCK_LOCKS
                                 ? gain_of(&ensemble, &stock, &candidates[i])
                                 : (gain_t){NAN, NAN, NAN, NAN, NAN, NAN};

    draws_t *draws = simulated ? posterior_gains(&ensemble, &stock, candidates, plan->count) : NULL;
    ensemble_close(&ensemble);
    if (draws == NULL)
        return simulated && fail_no_memory(failure);

    const belief_t prior = belief_from(plan, &stock, draws);
    allocate_runs(plan, runs, &prior);
    free(draws);
    return true;
}
