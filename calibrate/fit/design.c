/*
 * Draws of the costs show how the runs that could be made vary together, and the model's error adds
 * to each alone. Runs are then taken one by one, each for what it adds to the worth of knowing.
 */
#include "calibrate/fit/design.h"

#include <math.h>

#include "calibrate/fit/next_run.h"
#include "sim/study/draws.h"
#include "sim/study/gain.h"
#include "sim/study/search.h"

#define RUN_ERROR 0.04 /* of one measurement, in log TPS */

/* Where the choice is as good as settled, runs go to whatever is least known. */
#define WORTH_OF_KNOWING 1e-3

enum {
    DRAWS = 16
};

/* What is believed about the log TPS of each run. */
typedef struct {
    double mean[MOST_PROSPECTS];
    double covariance[MOST_PROSPECTS][MOST_PROSPECTS];
} belief_t;

static void add_prospect(design_t *design, scenario_t scenario, int locks, double clients)
{
    scenario = proposal_scenario(scenario, (proposal_t){SETTING_CLIENTS, clients, 0});
    scenario.value[SETTING_LOCKS] = locks;
    if (design->count == 0 ||
        !scenario_equal(&design->runs[design->count - 1].scenario, &scenario, NULL))
        design->runs[design->count++].scenario = scenario;
}

/* Each count at the load in question. The stock build, which is at hand, also at lighter ones. */
static size_t list_prospects(const scenario_t *scenario, design_t *design)
{
    const double clients = scenario->value[SETTING_CLIENTS];
    size_t stock = 0;

    *design = (design_t){0};
    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        if (1 << i == STOCK_LOCKS) {
            add_prospect(design, *scenario, STOCK_LOCKS, 1);
            add_prospect(design, *scenario, STOCK_LOCKS, ceil(clients / 4));
        }
        add_prospect(design, *scenario, 1 << i, clients);
        stock = 1 << i == STOCK_LOCKS ? design->count - 1 : stock;
    }
    return stock;
}

static belief_t believe(const result_t *draws, size_t count)
{
    const error_size_t error = SHIPPED_MODEL_ERROR.without_fit;
    double deviations[MOST_PROSPECTS][DRAWS];
    belief_t belief = {0};

    for (size_t i = 0; i < count; i++)
        belief.mean[i] = draws_deviations(draws + i * DRAWS, DRAWS, deviations[i]);
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            belief.covariance[a][b] = draws_covariance(deviations[a], deviations[b], DRAWS) +
                                      (a == b) * pow(error.floor, 2) / 2;
    return belief;
}

/* The covariance once a run is known: Kalman's update. */
static belief_t after_run(const belief_t *belief, size_t count, size_t run)
{
    const double variance = belief->covariance[run][run] + RUN_ERROR * RUN_ERROR;
    belief_t after = *belief;

    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            after.covariance[a][b] -=
                belief->covariance[a][run] * belief->covariance[run][b] / variance;
    return after;
}

static double variance_of_gap(const belief_t *belief, size_t a, size_t b)
{
    return belief->covariance[a][a] + belief->covariance[b][b] - 2 * belief->covariance[a][b];
}

/* The gain in log TPS that is expected from being able to leave the favourite for a rival. */
static double worth(const design_t *design, size_t stock, const belief_t *before,
                    const belief_t *after)
{
    const double clients = design->runs[stock].scenario.value[SETTING_CLIENTS];
    size_t favourite = stock;
    double sum = 0;

    for (size_t i = 0; i < design->count; i++)
        if (design->runs[i].scenario.value[SETTING_CLIENTS] == clients &&
            before->mean[i] > before->mean[favourite])
            favourite = i;
    for (size_t i = 0; i < design->count; i++) {
        const double learnt = sqrt(
            fmax(0, variance_of_gap(before, i, favourite) - variance_of_gap(after, i, favourite)));

        if (design->runs[i].scenario.value[SETTING_CLIENTS] != clients || learnt == 0)
            continue;
        const double z = (before->mean[favourite] - before->mean[i]) / learnt;
        sum += learnt *
               (exp(-z * z / 2) / sqrt(2 * M_PI) - z * erfc(z / M_SQRT2) / 2 + WORTH_OF_KNOWING);
    }
    return sum;
}

/* The first run is of the server as it is, which every gain is measured against. */
static void share_out(design_t *design, int runs, size_t stock, const belief_t *prior)
{
    belief_t belief = after_run(prior, design->count, stock);

    design->runs[stock].repeats = 1;
    for (int left = runs - 1; left > 0; left--) {
        size_t best = stock;
        double most = 0;

        for (size_t i = 0; i < design->count; i++) {
            const belief_t after = after_run(&belief, design->count, i);
            const double value = worth(design, stock, prior, &after);

            best = value > most ? i : best;
            most = fmax(most, value);
        }
        design->runs[best].repeats++;
        belief = after_run(&belief, design->count, best);
    }
}

bool design_runs(const scenario_t *scenario, int runs, const uncertainty_t *uncertainty,
                 const simulator_t *simulator, design_t *design, failure_t *failure)
{
    const size_t stock = list_prospects(scenario, design);
    batch_t batch = {0};

    for (size_t i = 0; i < design->count; i++)
        draws_add(uncertainty, &design->runs[i].scenario, DRAWS, &batch);
    const bool ran = batch_run(&batch, simulator, BRIEFLY, "Weighing the runs", failure);
    if (ran) {
        const belief_t prior = believe(batch.results, design->count);
        share_out(design, runs, stock, &prior);
    }
    batch_free(&batch);
    return ran;
}
