/*
 * Do the ranges hold what they say? Each draw makes up a real server: costs from their priors, and
 * a discrepancy from its own. It "measures" that server, with noise, and asks walsim for the gain
 * of a change, without a fit and with one. The truth is drawn with GSL, and not by walsim's
 * sampler.
 *
 * Usage: coverage [DRAWS [FIRST_SEED]]
 */
#include "tests/input/fixture.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "calibrate/fit/fit.h"
#include "scenario/costs.h"
#include "sim/advice/decision.h"
#include "tests/long_form.h"

enum {
    QUICK_DRAWS = 20, /* each server with each change; it finds only too narrow ranges */
    LONG_DRAWS = 100, /* with so many, a range or an interval that never misses is too wide */
    FULL_DRAWS = 400,
    TRUE_REPLICATIONS = 24,
};

/* The runs of one draw. The first two are measured, and the gain is from the second to the third.
 */
enum {
    LIGHT,
    BASE,
    PATCH,
    RUNS
};

static const char *const servers[] = {
    "machine=1x4x1 workload=message message_bytes=256kB wal_buffers=2MB clients=16 fsync=off",
    "machine=1x2x1 workload=insert-rows rows=20 clients=8 run_time=1s fsync=off",
    "machine=1x4x1 workload=message message_bytes=16kB clients=8 synchronous_commit=off",
    "machine=1x2x1 workload=message clients=6",
};

static const struct {
    setting_id_t id;
    double value;
} changes[] = {{SETTING_LOCKS, 1},
               {SETTING_LOCKS, 2},
               {SETTING_LOCKS, 16},
               {SETTING_LOCKS, 128},
               {SETTING_HUGE_PAGES, 1}};

static void hide_costs(gsl_rng *random, const scenario_t *runs, scenario_t *hidden)
{
    double shifts[SETTING_COUNT] = {0};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (cost_is_open(runs, id))
            shifts[id] = gsl_ran_gaussian(random, cost_prior_deviation(id));
    for (int i = 0; i < RUNS; i++) {
        hidden[i] = runs[i];
        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            if (shifts[id] != 0)
                hidden[i].value[id] = cost_shifted(id, runs[i].value[id],
                                                   shifts[id] + shifts[setting(id)->moves_with]);
    }
}

/* The real log TPS of each run. */
static void draw_truth(gsl_rng *random, const scenario_t *runs, study_options_t options,
                       double *truth)
{
    const discrepancy_t discrepancy = discrepancy_shipped(NULL);
    const double level = discrepancy_between(discrepancy, separation_from_unrelated(0)) / 2;
    const double tail = sqrt(DISCREPANCY_FREEDOM / gsl_ran_chisq(random, DISCREPANCY_FREEDOM));
    double covariance[RUNS][RUNS];
    double apart[RUNS][RUNS];
    double normals[RUNS];
    gsl_matrix_view matrix = gsl_matrix_view_array(*covariance, RUNS, RUNS);
    scenario_t hidden[RUNS];
    result_t results[RUNS];
    failure_t failure;

    hide_costs(random, runs, hidden);
    options.seed = gsl_rng_get(random);
    options.replications = TRUE_REPLICATIONS;
    assert_true(study_run(hidden, RUNS, &options, results, &failure));
    for (int a = 0; a < RUNS; a++)
        for (int b = 0; b < RUNS; b++)
            apart[a][b] = discrepancy_between(
                discrepancy, separation_of(&hidden[a], &results[a], &hidden[b], &results[b],
                                           log_tps(results[b].metric[METRIC_TPS]) -
                                               log_tps(results[a].metric[METRIC_TPS])));
    for (int a = 0; a < RUNS; a++)
        for (int b = 0; b < RUNS; b++)
            covariance[a][b] = level + (apart[a][LIGHT] + apart[b][LIGHT] - apart[a][b]) / 2;
    assert_int_equal(gsl_linalg_cholesky_decomp1(&matrix.matrix), 0);
    for (int a = 0; a < RUNS; a++) {
        normals[a] = gsl_ran_ugaussian(random);
        truth[a] = log_tps(results[a].metric[METRIC_TPS]);
        for (int b = 0; b <= a; b++)
            truth[a] += tail * covariance[a][b] * normals[b];
    }
}

typedef struct {
    double without_fit;
    double with_fit;
    double tps; /* in the fit's 95% interval */
} held_t;

/* Whether the gain's range holds the truth. `tps_held` may be NULL. */
static bool holds(const scenario_t *runs, const study_options_t *options, const double *truth,
                  double *tps_held)
{
    const double real = expm1(truth[PATCH] - truth[BASE]);
    failure_t failure;
    ensemble_t ensemble = ensemble_open(options, &failure);

    do
        ensemble_ask_gain(&ensemble, &runs[BASE], &runs[PATCH]);
    while (ensemble_advance(&ensemble));
    assert_false(ensemble.failed);

    const gain_t gain = gain_of(&ensemble, &runs[BASE], &runs[PATCH]);
    const result_t result = posterior_patched(&ensemble, &runs[BASE], &runs[PATCH]);
    if (tps_held != NULL)
        *tps_held += result.tps_low <= exp(truth[PATCH]) && exp(truth[PATCH]) <= result.tps_high;
    ensemble_close(&ensemble);
    return gain.low <= real && real <= gain.high;
}

static void try_draw(fixture_t *fixture, gsl_rng *random, unsigned long seed, held_t *held)
{
    const simulator_t simulator = {
        .run = study_run,
        .options = {.seed = seed, .duration = 12 * MILLISECOND, .replications = 4}};
    study_options_t options = simulator.options;
    point_t points[PATCH];
    double truth[RUNS];
    fit_t fit;

    gsl_rng_set(random, seed);
    assert_resolves(fixture, NULL, servers[seed % COUNT_OF(servers)]);
    scenario_t runs[RUNS] = {fixture->scenario, fixture->scenario, fixture->scenario};
    scenario_set(&runs[LIGHT], SETTING_CLIENTS, 1);
    scenario_set(&runs[PATCH], changes[seed % COUNT_OF(changes)].id,
                 changes[seed % COUNT_OF(changes)].value);
    draw_truth(random, runs, options, truth);
    held->without_fit += holds(runs, &options, truth, NULL);

    for (int i = 0; i < PATCH; i++) {
        points[i] = (point_t){
            .scenario = runs[i], .place = {"drawn", i}, .repeats = 1, .error = REPEAT_SPREAD};
        for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
            points[i].measured[metric] = NAN;
        points[i].measured[METRIC_TPS] = exp(truth[i] + gsl_ran_gaussian(random, REPEAT_SPREAD));
    }
    assert_true(fit_points(points, PATCH, &simulator, &fit, NULL, &fixture->failure));
    for (int i = 0; i < RUNS; i++)
        runs[i] = fit_apply(&fit, &runs[i]);
    options.uncertainty = &fit.uncertainty;
    held->with_fit += holds(runs, &options, truth, &held->tps);
    fit_free(&fit);
}

/*
 * A full run must come within 5 points, on either side. A shorter one's bounds widen as its own
 * chance does, and the upper one soon passes 100%. So ranges are also too wide if they hold more
 * often than right ones would in one run of a hundred.
 */
static bool is_near(const char *what, double held, double draws, double expected)
{
    const double allowed = 0.05 * sqrt(fmax(1, FULL_DRAWS / draws)) + 1e-9;
    const double least = ceil(draws * (expected - allowed));
    unsigned most = (unsigned)fmin(draws, draws * (expected + allowed));

    while (gsl_cdf_binomial_Q(most - 1, expected, (unsigned)draws) < 0.01)
        most--;
    const bool near = least <= held && held <= most;

    printf("%s %s: %.0f of %.0f draws, where %.0f%% should, and %.0f to %u may\n",
           near ? "ok" : "not ok", what, held, draws, 100 * expected, least, most);
    return near;
}

int main(int argc, char **argv)
{
    const unsigned long usual = is_long_form() ? LONG_DRAWS : QUICK_DRAWS;
    const unsigned long draws = argc > 1 ? strtoul(argv[1], NULL, 10) : usual;
    const unsigned long first = argc > 2 ? strtoul(argv[2], NULL, 10) : 1;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    held_t held = {0};
    void *fixture = NULL;

    if (draws == 0 || fixture_set_up(&fixture) != 0)
        return 1;
    for (unsigned long seed = first; seed < first + draws; seed++)
        try_draw(fixture, random, seed, &held);
    fixture_tear_down(&fixture);
    gsl_rng_free(random);

    int failed =
        !is_near("a gain lies in its range without a fit", held.without_fit, (double)draws, 0.9);
    failed += !is_near("a gain lies in its range with a fit", held.with_fit, (double)draws, 0.9);
    failed += !is_near("a TPS lies in its interval with a fit", held.tps, (double)draws, 0.95);
    return failed > 0;
}
