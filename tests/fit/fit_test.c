/* The fitter, on a formula whose costs are known. */
#include "tests/fit/formula.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "calibrate/fit/next_run.h"
#include "scenario/costs.h"
#include "sim/study/draws.h"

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

static evidence_t evidence(const calibration_t *calibration, setting_id_t id, const char *owner)
{
    size_t index = calibration_cost(calibration, id, owner);

    assert_true(index != SIZE_MAX);
    return calibration->fit.history[index].evidence;
}

static void hidden_costs_predict_unseen_lock_counts(void **state)
{
    const double factors[2] = {1.8, 2.5};
    calibration_t calibration;

    fit_truth(*state, factors, 0, &calibration);
    assert_true(error_at(*state, &calibration.fit, factors, 1) < 0.02);
    assert_true(error_at(*state, &calibration.fit, factors, 128) < 0.02);
    assert_true(evidence(&calibration, SETTING_FAULT_CYCLES, "4") >= EVIDENCE_NARROWED);
    assert_int_equal(evidence(&calibration, SETTING_ROW_CYCLES, "message"), EVIDENCE_NONE);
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
            seen += calibration.fit.history[j].evidence != EVIDENCE_NONE;
        assert_in_range(seen, 3, 14);
        calibration_free(&calibration);
    }
}

static void one_row_is_met_even_far_from_the_priors(void **state)
{
    calibration_t calibration;

    calibration_fit(*state, HEADER "4,message,on,8,150\n", 3, &calibration);
    assert_near(calibration.fit.fitted[0].metric[METRIC_TPS], 150, 0.05);
    assert_int_equal(evidence(&calibration, SETTING_FLUSH_TIME, "4"), EVIDENCE_PINNED);
    assert_true(has_note(*state, "flush_time of 4 went from 100us"));
    calibration_free(&calibration);
}

static void the_draws_keep_what_the_runs_pinned_down(void **state)
{
    calibration_t calibration;
    batch_t batch = {0};
    simulator_t simulator = formula_simulator(0);
    double deviations[2][8];

    calibration_fit(*state, HEADER "4,message,off,8,15000\n", 0, &calibration);
    scenario_t scenario = fit_apply(&calibration.fit, &calibration.points.points[0].scenario);
    draws_add(&calibration.fit.uncertainty, &scenario, 8, &batch);
    scenario.value[SETTING_CLIENTS] = 4096;
    draws_add(&calibration.fit.uncertainty, &scenario, 8, &batch);
    assert_true(batch_run(&batch, &simulator, 1, "", &((fixture_t *)*state)->failure));
    assert_near(exp(draws_deviations(batch.results, 8, deviations[0])), 15000, 0.06);
    draws_deviations(batch.results + 8, 8, deviations[1]);
    assert_true(sqrt(draws_covariance(deviations[0], deviations[0], 8)) < 0.1);
    assert_true(sqrt(draws_covariance(deviations[1], deviations[1], 8)) > 0.3);
    batch_free(&batch);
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

static void assert_drawn_from_prior(const batch_t *batch, const scenario_t *scenario,
                                    setting_id_t id)
{
    size_t ups = 0;

    for (size_t draw = 0; draw < batch->count; draw++) {
        double value = batch->scenarios[draw].value[id];
        bool up = value > scenario->value[id] || value == setting(id)->max;
        double shift = (up ? 1 : -1) * cost_prior_deviation(id);

        assert_near(value, cost_shifted(id, scenario->value[id], shift), 1e-6);
        ups += up;
    }
    assert_int_equal(2 * ups, batch->count);
}

/* However many they are, and whether they are held or the runs did not see them. */
static void the_other_costs_are_drawn_one_deviation_either_way(void **state)
{
    const double factors[2] = {1.8, 2.5};
    calibration_t calibration;
    batch_t batch = {0};
    size_t drawn = 0;

    fit_truth(*state, factors, 4, &calibration);
    const scenario_t *measured = &calibration.points.points[0].scenario;
    scenario_t scenario = fit_apply(&calibration.fit, measured);
    draws_add(&calibration.fit.uncertainty, &scenario, 8, &batch);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        size_t index = calibration_cost(&calibration, id, setting_owner(measured, id));

        if (cost_is_open(measured, id) &&
            (index == SIZE_MAX || calibration.fit.history[index].evidence == EVIDENCE_NONE)) {
            assert_drawn_from_prior(&batch, &scenario, id);
            drawn++;
        }
    }
    assert_true(drawn > 20);
    batch_free(&batch);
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
    assert_true(has_note(*state, "the end of its plausible range"));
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

static void the_next_run_is_one_that_shows_the_open_cost(void **state)
{
    fixture_t *fixture = *state;
    simulator_t simulator = formula_simulator(0);
    calibration_t calibration;
    next_run_t next;

    calibration_fit(fixture, HEADER "4,message,off,64,12000\n", 0, &calibration);
    assert_true(next_run_choose(&calibration.fit, &simulator, &next, &fixture->failure));
    assert_int_equal(next.without_rebuild.id, SETTING_CLIENTS);
    assert_true(next.without_rebuild.narrowing > 0.3);
    assert_true(next.best.narrowing >= next.without_rebuild.narrowing);
    calibration_free(&calibration);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(hidden_costs_predict_unseen_lock_counts),
        FIXTURE_TEST(random_costs_are_recovered_through_noise),
        FIXTURE_TEST(one_row_is_met_even_far_from_the_priors),
        FIXTURE_TEST(the_draws_keep_what_the_runs_pinned_down),
        FIXTURE_TEST(a_held_cost_is_not_fitted),
        FIXTURE_TEST(the_other_costs_are_drawn_one_deviation_either_way),
        FIXTURE_TEST(an_outlier_is_resisted_and_named),
        FIXTURE_TEST(a_counter_informs_but_does_not_overrule_tps),
        FIXTURE_TEST(costs_are_shared_by_owner_and_given_ones_are_held),
        FIXTURE_TEST(limits_are_respected),
        FIXTURE_TEST(repeats_become_one_point),
        FIXTURE_TEST(the_next_run_is_one_that_shows_the_open_cost),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
