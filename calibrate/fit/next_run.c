/*
 * The recommendation rests on the gains of other lock counts over the base point's. Each draw of
 * the costs gives those gains, and the TPS of each run that could be made. A run is worth the
 * variance of the gains that its TPS explains.
 */
#include "calibrate/fit/next_run.h"

#include <math.h>

#include "scenario/costs.h"
#include "sim/study/draws.h"

#define RUN_ERROR 0.03   /* of one further measurement, in log TPS */
#define CLEAR_LOSS 0.05  /* a count that is this far behind, and two deviations, has lost */
#define LEAST_DOUBT 0.01 /* about the gains, which the model's own error leaves in any case */
#define LEAST_NARROWING 0.05

enum {
    DRAWS = 16,
    MAX_PROSPECTS = 8,
    MOST_PROPOSED_CLIENTS = 512,
};

typedef struct {
    proposal_t proposal;
    double mean; /* log TPS */
    double deviations[DRAWS];
} prospect_t;

/* The base point itself comes first, then the other lock counts, then the rest. */
typedef struct {
    prospect_t all[MAX_PROSPECTS];
    size_t count;
} prospects_t;

scenario_t proposal_scenario(scenario_t scenario, proposal_t proposal)
{
    double *value = scenario.value;

    if (proposal.id == SETTING_CLIENTS) {
        value[SETTING_CLIENT_THREADS] =
            ceil(value[SETTING_CLIENT_THREADS] * proposal.value / value[SETTING_CLIENTS]);
        value[SETTING_MAX_CONNECTIONS] = fmax(value[SETTING_MAX_CONNECTIONS], proposal.value);
    }
    value[proposal.id] = proposal.value;
    return scenario;
}

static bool was_measured(const fit_t *fit, const point_t *base, proposal_t proposal)
{
    scenario_t scenario = proposal_scenario(base->scenario, proposal);

    for (size_t i = 0; i < fit->point_count; i++)
        if (scenario_equal(&fit->points[i].scenario, &scenario, NULL))
            return true;
    return false;
}

static prospects_t list_prospects(const fit_t *fit, const point_t *base)
{
    const double *value = base->scenario.value;
    double clients = value[SETTING_CLIENTS];
    double ring = value[SETTING_WAL_BUFFERS];
    prospects_t prospects = {.all = {{.proposal = {SETTING_LOCKS, value[SETTING_LOCKS], 0}}},
                             .count = 1};
    proposal_t proposals[MAX_PROSPECTS - 1] = {
        {SETTING_LOCKS, 2, 0},
        {SETTING_LOCKS, 32, 0},
        {SETTING_LOCKS, 128, 0},
        {SETTING_CLIENTS, ceil(clients / 4), 0},
        {SETTING_CLIENTS, fmax(clients, fmin(4 * clients, MOST_PROPOSED_CLIENTS)), 0},
        {SETTING_WAL_BUFFERS, ring < 256 * MEGABYTE ? 256 * MEGABYTE : 16 * MEGABYTE, 0},
        {SETTING_HUGE_PAGES, 1 - value[SETTING_HUGE_PAGES], 0},
    };

    /* A lock count that was measured is no run to propose, but its gain still counts. */
    for (size_t i = 0; i < MAX_PROSPECTS - 1; i++)
        if (proposals[i].value != value[proposals[i].id] &&
            (proposals[i].id == SETTING_LOCKS || !was_measured(fit, base, proposals[i])))
            prospects.all[prospects.count++].proposal = proposals[i];
    return prospects;
}

/* `noise` is the variance that one replication adds to a deviation. */
static double narrowing_by(const prospects_t *prospects, const prospect_t *run, double noise)
{
    const prospect_t *base = &prospects->all[0];
    double run_variance = draws_covariance(run->deviations, run->deviations, DRAWS);
    double doubt = LEAST_DOUBT * LEAST_DOUBT;
    double explained = 0;

    for (const prospect_t *count = base + 1; count < base + prospects->count; count++) {
        double gains[DRAWS];

        for (size_t k = 0; k < DRAWS; k++)
            gains[k] = count->deviations[k] - base->deviations[k];

        double variance = draws_covariance(gains, gains, DRAWS);
        double signal = fmax(0, variance - 2 * noise);
        if (count->proposal.id != SETTING_LOCKS ||
            base->mean - count->mean > CLEAR_LOSS + 2 * sqrt(signal))
            continue;

        /* A count's own run shares its noise, and so few draws correlate a little by chance. */
        double shared = draws_covariance(gains, run->deviations, DRAWS) - (count == run) * noise;
        double beyond_chance = fmax(0, shared * shared - variance * run_variance / DRAWS);
        explained += fmin(signal, beyond_chance / (run_variance + RUN_ERROR * RUN_ERROR));
        doubt += signal;
    }
    return 1 - sqrt(1 - explained / doubt);
}

static void choose(const fit_t *fit, prospects_t *prospects, const result_t *draws,
                   next_run_t *next)
{
    double noise =
        draws_noise(&fit->fitted[next->base - fit->points], draws, DRAWS) * (1 - 1.0 / DRAWS);

    for (size_t i = 1; i < prospects->count; i++) {
        proposal_t proposal = prospects->all[i].proposal;

        if (was_measured(fit, next->base, proposal))
            continue;
        proposal.narrowing = narrowing_by(prospects, &prospects->all[i], noise);
        if (proposal.narrowing > next->best.narrowing)
            next->best = proposal;
        if (setting(proposal.id)->group != GROUP_BUILD &&
            proposal.narrowing > next->without_rebuild.narrowing)
            next->without_rebuild = proposal;
    }
}

bool next_run_choose(const fit_t *fit, const simulator_t *simulator, next_run_t *next,
                     failure_t *failure)
{
    const proposal_t none = {SETTING_COUNT, 0, LEAST_NARROWING};
    batch_t batch = {0};

    *next = (next_run_t){points_busiest(fit->points, fit->point_count), none, none};

    prospects_t prospects = list_prospects(fit, next->base);
    for (size_t i = 0; i < prospects.count; i++) {
        scenario_t scenario =
            proposal_scenario(fit_apply(fit, &next->base->scenario), prospects.all[i].proposal);
        draws_add(&fit->uncertainty, &scenario, DRAWS, &batch);
    }

    bool ok = batch_run(&batch, simulator, BRIEFLY, "Choosing the next run", failure);
    for (size_t i = 0; ok && i < prospects.count; i++)
        prospects.all[i].mean =
            draws_deviations(batch.results + i * DRAWS, DRAWS, prospects.all[i].deviations);
    if (ok)
        choose(fit, &prospects, batch.results, next);
    batch_free(&batch);
    return ok;
}
