#include "tests/fit/formula.h"

#include <math.h>
#include <string.h>

double formula_tps(const scenario_t *scenario)
{
    const double *value = scenario->value;
    double cycles = value[SETTING_STATEMENT_CYCLES] + value[SETTING_CLIENT_CYCLES] +
                    value[SETTING_FAULT_CYCLES] * value[SETTING_CLIENTS] / value[SETTING_LOCKS];

    return SECOND /
           (cycles / value[SETTING_CORE_SPEED] + value[SETTING_FSYNC] * value[SETTING_FLUSH_TIME]);
}

/* Uniform, with a standard deviation of 1. */
static double noise_of(const scenario_t *scenario, uint64_t hash)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        uint64_t bits;

        memcpy(&bits, &scenario->value[id], sizeof bits);
        hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return ((double)(hash >> 11) * 0x1p-53 - 0.5) * sqrt(12);
}

static bool run(const scenario_t *scenarios, size_t count, const study_options_t *options,
                result_t *results, failure_t *failure)
{
    double error = options->seed != 0 ? 0.02 / sqrt(options->replications) : 0;

    (void)failure;
    for (size_t i = 0; i < count; i++) {
        double tps =
            formula_tps(&scenarios[i]) * exp(error * noise_of(&scenarios[i], options->seed));

        results[i] = (result_t){.metric = {[METRIC_TPS] = tps},
                                .tps_low = tps * (1 - Z_95 * error),
                                .tps_high = tps * (1 + Z_95 * error),
                                .replications = options->replications};
        results[i].metric[METRIC_SWITCHES_PER_TXN] =
            scenarios[i].value[SETTING_STATEMENT_CYCLES] / 1e4;
    }
    return true;
}

simulator_t formula_simulator(uint64_t seed)
{
    return (simulator_t){.run = run, .options = {.seed = seed}};
}

void calibration_gather(fixture_t *fixture, const char *text, rows_t rows,
                        calibration_t *calibration)
{
    point_source_t source = {.catalog = fixture->catalog, .rows = rows};

    *calibration = (calibration_t){0};
    write_file("r.csv", text);
    if (!runs_read("r.csv", NULL, RUNS_WITH_MEASUREMENTS, &calibration->runs, NULL,
                   &fixture->failure) ||
        !points_gather(&source, &calibration->runs, 1, &calibration->points, &fixture->notes,
                       &fixture->failure))
        assert_string_equal(fixture->failure.message, "no failure");
}

void calibration_fit(fixture_t *fixture, const char *text, uint64_t seed,
                     calibration_t *calibration)
{
    simulator_t simulator = formula_simulator(seed);

    calibration_gather(fixture, text, ROWS_ALL, calibration);
    assert_true(fit_points(calibration->points.points, calibration->points.count, &simulator,
                           &calibration->fit, &fixture->notes, &fixture->failure));
}

size_t calibration_cost(const calibration_t *calibration, setting_id_t id, const char *owner)
{
    const uncertainty_t *uncertainty = &calibration->fit.uncertainty;

    for (size_t i = 0; i < uncertainty->cost_count; i++)
        if (uncertainty->costs[i].id == id && strcmp(uncertainty->costs[i].owner, owner) == 0)
            return i;
    return SIZE_MAX;
}

void calibration_free(calibration_t *calibration)
{
    fit_free(&calibration->fit);
    points_free(&calibration->points);
    runs_free(&calibration->runs);
}

void assert_near(double actual, double expected, double share)
{
    if (!(fabs(actual - expected) <= share * fabs(expected)))
        print_error("%g is not within %g%% of %g\n", actual, 100 * share, expected);
    assert_true(fabs(actual - expected) <= share * fabs(expected));
}
