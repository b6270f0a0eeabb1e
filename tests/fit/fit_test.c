/* The fitter, on a formula whose costs are known. */
#include "tests/fit/formula.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "scenario/costs.h"
#include "sim/stats/ensemble.h"

#define HEADER "machine,workload,fsync,clients,tps\n"

/* The scenario with the costs that the tests hide from the fit. */
static scenario_t truth(fixture_t *fixture, int clients, int locks, const double factors[2])
{
    assert_resolves(fixture, NULL, "machine=4 workload=message fsync=off");

    scenario_t scenario = fixture->scenario;
    scenario.value[SETTING_CLIENTS] = clients;
    scenario.value[SETTING_LOCKS] = locks;
    scenario.value[SETTING_STATEMENT_CYCLES] *= factors[0];
    scenario.value[SETTING_FAULT_CYCLES] *= factors[1];
    return scenario;
}

static void fit_truth(fixture_t *fixture, const double factors[2], uint64_t seed,
                      calibration_t *calibration)
{
    char text[1024] = HEADER;
    size_t length = sizeof HEADER - 1;

    for (int clients = 1; clients <= 512; clients *= 2) {
        scenario_t scenario = truth(fixture, clients, 8, factors);

        length += (size_t)snprintf(text + length, sizeof text - length, "4,message,off,%d,%.2f\n",
                                   clients, formula_tps(&scenario));
    }
    calibration_fit(fixture, text, seed, calibration);
}

static double error_at(fixture_t *fixture, const fit_t *fit, const double factors[2], int locks)
{
    scenario_t hidden = truth(fixture, 256, locks, factors);
    scenario_t fitted = fit_apply(fit, &hidden);

    return fabs(formula_tps(&fitted) / formula_tps(&hidden) - 1);
}

static support_t support(const calibration_t *calibration, setting_id_t id, const char *owner)
{
    size_t index = calibration_cost(calibration, id, owner);

    assert_true(index != SIZE_MAX);
    return calibration->fit.history[index].support;
}

static void hidden_costs_predict_unseen_lock_counts(void **state)
{
    const double factors[2] = {1.8, 2.5};
    calibration_t calibration;

    fit_truth(*state, factors, 0, &calibration);
    assert_true(error_at(*state, &calibration.fit, factors, 1) < 0.02);
    assert_true(error_at(*state, &calibration.fit, factors, 128) < 0.02);
    assert_true(support(&calibration, SETTING_FAULT_CYCLES, "4") >= SUPPORT_NARROWED);
    assert_int_equal(support(&calibration, SETTING_ROW_CYCLES, "message"), SUPPORT_NONE);
    assert_true(calibration_cost(&calibration, SETTING_FLUSH_TIME, "4") == SIZE_MAX);
    assert_false(has_note(*state, "cannot fit"));
    calibration_free(&calibration);
}

static void random_costs_are_recovered_through_noise(void **state)
{
    unsigned short random[3] = {7, 8, 9};

    for (uint64_t seed = 1; seed <= 30; seed++) {
        double factors[2];
        calibration_t calibration;
        size_t seen = 0;

        for (size_t i = 0; i < 2; i++)
            factors[i] = exp(2.4 * (erand48(random) - 0.5));
        fit_truth(*state, factors, seed, &calibration);
        assert_true(error_at(*state, &calibration.fit, factors, 2) < 0.07);
        assert_true(error_at(*state, &calibration.fit, factors, 128) < 0.05);
        for (size_t j = 0; j < calibration.fit.uncertainty.cost_count; j++)
            seen += calibration.fit.history[j].support != SUPPORT_NONE;
        assert_in_range(seen, 3, 14);
        calibration_free(&calibration);
    }
}

static void one_row_is_met_even_far_from_the_priors(void **state)
{
    calibration_t calibration;

    calibration_fit(*state, HEADER "4,message,on,8,150\n", 3, &calibration);
    assert_near(calibration.fit.fitted[0].metric[METRIC_TPS], 150, 0.05);
    assert_int_equal(support(&calibration, SETTING_FLUSH_TIME, "4"), SUPPORT_PINNED);
    assert_false(is_conflict(&calibration.fit.uncertainty.conflict)); /* disks do differ so much */
    calibration_free(&calibration);
}

/* The mean and the standard deviation of the formula's log TPS over the samples. */
static double spread_over_samples(const fit_t *fit, const scenario_t *scenario, double *mean)
{
    double logs[MOST_SAMPLES];

    for (int k = 0; k < MOST_SAMPLES; k++) {
        const scenario_t sample = sample_scenario(&fit->uncertainty, scenario, false, k);
        logs[k] = log(formula_tps(&sample));
    }
    *mean = gsl_stats_mean(logs, 1, MOST_SAMPLES);
    return gsl_stats_sd(logs, 1, MOST_SAMPLES);
}

static void the_samples_keep_what_the_runs_pinned_down(void **state)
{
    calibration_t calibration;
    double mean = 0;

    calibration_fit(*state, HEADER "4,message,off,8,15000\n", 0, &calibration);
    scenario_t scenario = fit_apply(&calibration.fit, &calibration.points.points[0].scenario);
    assert_true(spread_over_samples(&calibration.fit, &scenario, &mean) < 0.12);
    assert_near(exp(mean), 15000, 0.06);
    scenario.value[SETTING_CLIENTS] = 4096;
    assert_true(spread_over_samples(&calibration.fit, &scenario, &mean) > 0.3);
    calibration_free(&calibration);
}

static void a_held_cost_is_not_fitted(void **state)
{
    calibration_t calibration;

    calibration_fit(*state, HEADER "4,message,on,8,5000\n", 0, &calibration);
    const scenario_t *scenario = &calibration.points.points[0].scenario;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        assert_int_equal(calibration_cost(&calibration, id, setting_owner(scenario, id)) !=
                             SIZE_MAX,
                         cost_is_open(scenario, id) && !setting(id)->held);
    calibration_free(&calibration);
}

/* One that can meet a limit is still as often above its value as below. */
static void assert_drawn_from_prior(const fit_t *fit, const scenario_t *scenario, setting_id_t id)
{
    double shifts[MOST_SAMPLES];
    bool is_limited = false;
    int ups = 0;

    for (int k = 0; k < MOST_SAMPLES; k++) {
        const double value = sample_scenario(&fit->uncertainty, scenario, false, k).value[id];
        const bool at_top = value >= setting(id)->max;

        shifts[k] = log(value / scenario->value[id]);
        ups += shifts[k] > 0 || at_top;
        is_limited |= at_top || value <= setting(id)->min;
    }
    assert_true(abs(2 * ups - MOST_SAMPLES) <= (setting(id)->moves_with != 0 ? 24 : 0));
    if (!is_limited && setting(id)->moves_with == 0)
        assert_near(gsl_stats_sd(shifts, 1, MOST_SAMPLES), cost_prior_deviation(id), 0.03);
}

/* However many they are, and whether they are held or the runs did not see them. */
static void the_other_costs_are_drawn_from_their_priors(void **state)
{
    const double factors[2] = {1.8, 2.5};
    calibration_t calibration;
    size_t drawn = 0;

    fit_truth(*state, factors, 4, &calibration);
    const scenario_t *measured = &calibration.points.points[0].scenario;
    scenario_t scenario = fit_apply(&calibration.fit, measured);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        size_t index = calibration_cost(&calibration, id, setting_owner(measured, id));

        if (cost_is_open(measured, id) &&
            (index == SIZE_MAX || calibration.fit.history[index].support == SUPPORT_NONE)) {
            assert_drawn_from_prior(&calibration.fit, &scenario, id);
            drawn++;
        }
    }
    assert_true(drawn > 20);
    calibration_free(&calibration);
}

static void an_outlier_is_resisted_and_named(void **state)
{
    calibration_t calibration;

    calibration_fit(*state,
                    HEADER "4,message,off,1,20000\n4,message,off,2,19900\n4,message,off,3,5000\n"
                           "4,message,off,4,19700\n4,message,off,5,19600\n",
                    0, &calibration);
    assert_near(calibration.fit.fitted[1].metric[METRIC_TPS], 19900, 0.03);
    assert_true(has_note(*state, "r.csv:4: the model cannot fit 1 of 5 points"));
    assert_true(calibration.fit.uncertainty.discrepancy > 0.2);
    calibration_free(&calibration);
}

static void a_counter_informs_but_does_not_overrule_tps(void **state)
{
    calibration_t calibration;

    calibration_fit(*state, "fsync,clients,tps,switches_per_txn\noff,8,15000,900\n", 0,
                    &calibration);
    assert_near(calibration.fit.fitted[0].metric[METRIC_TPS], 15000, 0.02);
    calibration_free(&calibration);

    double switches[2];
    for (size_t i = 0; i < 2; i++) {
        calibration_fit(*state,
                        i == 0 ? "workload,fsync,tps,switches_per_txn\nmessage,off,15000,3\n"
                               : "workload,fsync,tps,switches_per_txn\nmessage,off,15000,7\n",
                        0, &calibration);
        switches[i] = calibration.fit.fitted[0].metric[METRIC_SWITCHES_PER_TXN];
        calibration_free(&calibration);
    }
    assert_true(switches[1] > 1.2 * switches[0]);
}

static void costs_are_shared_by_owner_and_given_ones_are_held(void **state)
{
    calibration_t calibration;

    calibration_fit(*state,
                    "machine,workload,fsync,clients,client_cycles,tps\n"
                    "4,message,off,8,9000,20000\n8,message,off,8,9000,10000\n"
                    "4,tpcb,off,8,9000,12000\n",
                    0, &calibration);
    const fitted_cost_t *costs = calibration.fit.uncertainty.costs;
    assert_near(costs[calibration_cost(&calibration, SETTING_CORE_SPEED, "4")].value /
                    costs[calibration_cost(&calibration, SETTING_CORE_SPEED, "8")].value,
                2, 0.1);
    assert_true(calibration_cost(&calibration, SETTING_CLIENT_CYCLES, "tpcb") == SIZE_MAX);
    for (size_t i = 0; i < 3; i++)
        assert_near(calibration.fit.fitted[i].metric[METRIC_TPS],
                    calibration.points.points[i].measured[METRIC_TPS], 0.03);
    calibration_free(&calibration);
}

static void limits_are_respected(void **state)
{
    calibration_t calibration;

    calibration_fit(*state, HEADER "4,message,off,8,900000000\n", 0, &calibration);
    for (size_t j = 0; j < calibration.fit.uncertainty.cost_count; j++) {
        const fitted_cost_t *cost = &calibration.fit.uncertainty.costs[j];

        assert_true(cost->value >= setting(cost->id)->min && cost->value <= setting(cost->id)->max);
    }
    assert_int_equal(calibration.fit.uncertainty.conflict.kind, CONFLICT_COST);
    assert_true(has_note(*state, "cannot fit"));
    calibration_free(&calibration);
}

static void repeats_become_one_point(void **state)
{
    calibration_t calibration;

    calibration_gather(*state,
                       "wal_buffers,locks,tps\n16MB,8,100\n16384kB,,104\n1GB,8,100\n16MB,8,9000\n"
                       "16MB,8,\n16MB,64,1\n16MB,8,98\n16MB,8,102\n",
                       ROWS_STOCK, &calibration);
    const point_t *points = calibration.points.points;
    assert_int_equal(calibration.points.count, 2);
    assert_int_equal(points[0].repeats, 5);
    assert_true(points[0].measured[METRIC_TPS] == 102);
    assert_true(points[0].error < 0.03 && points[0].error < points[1].error);
    assert_true(has_note(*state, "r.csv:6: ignoring 1 row"));
    calibration_free(&calibration);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(hidden_costs_predict_unseen_lock_counts),
        FIXTURE_TEST(random_costs_are_recovered_through_noise),
        FIXTURE_TEST(one_row_is_met_even_far_from_the_priors),
        FIXTURE_TEST(the_samples_keep_what_the_runs_pinned_down),
        FIXTURE_TEST(a_held_cost_is_not_fitted),
        FIXTURE_TEST(the_other_costs_are_drawn_from_their_priors),
        FIXTURE_TEST(an_outlier_is_resisted_and_named),
        FIXTURE_TEST(a_counter_informs_but_does_not_overrule_tps),
        FIXTURE_TEST(costs_are_shared_by_owner_and_given_ones_are_held),
        FIXTURE_TEST(limits_are_respected),
        FIXTURE_TEST(repeats_become_one_point),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
