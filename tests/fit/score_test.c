/* The arithmetic of validation, on figures made up for it. */
#include "tests/fit/formula.h"

#include <math.h>

#include "calibrate/validate/baselines.h"
#include "calibrate/validate/error_summary.h"

static void the_baselines_follow_the_stock_points(void **state)
{
    fixture_t *fixture = *state;
    calibration_t stock;

    /* 1000 N / (1 + 0.1 (N - 1) + 0.01 N (N - 1)), and a point with another ring. */
    calibration_gather(fixture,
                       "clients,wal_buffers,tps\n1,16MB,1000\n2,16MB,1785.71\n5,16MB,3125\n"
                       "21,16MB,2916.67\n10,1GB,7\n",
                       ROWS_STOCK, &stock);
    assert_resolves(fixture, NULL, "clients=10 locks=64");
    assert_near(baseline_usl(&stock.points, &fixture->scenario), 10000 / 2.8, 1e-4);
    assert_true(isnan(baseline_flat(&stock.points, &fixture->scenario)));
    assert_resolves(fixture, NULL, "clients=10 locks=64 attempts=2 wal_buffers=1GB");
    assert_true(baseline_flat(&stock.points, &fixture->scenario) == 7);
    assert_true(isnan(baseline_usl(&stock.points, &fixture->scenario)));
    calibration_free(&stock);
}

static void locked_rows_are_stock_only_where_none_is_atomic(void **state)
{
    calibration_t both;
    calibration_t old;

    calibration_gather(*state, "inserting_at,tps\nlocked,5\natomic,6\n", ROWS_STOCK, &both);
    assert_int_equal(both.points.count, 1);
    assert_true(both.points.points[0].measured[METRIC_TPS] == 6);
    calibration_gather(*state, "pg_version,attempts,tps\n15,0,5\n15,1,6\n", ROWS_STOCK, &old);
    assert_int_equal(old.points.count, 1);
    assert_true(old.points.points[0].measured[METRIC_TPS] == 5);
    calibration_free(&both);
    calibration_free(&old);
}

static void linear_scaling_starts_from_the_most_comparable_point(void **state)
{
    fixture_t *fixture = *state;
    calibration_t fitted;

    calibration_gather(fixture,
                       "machine,workload,scale,clients,tps\n16,tpcb,10,1,100\n16,tpcb,50,1,90\n"
                       "16,tpcb,50,4,320\n16,tpcc,50,32,160\n16,tpcc,50,256,80\n",
                       ROWS_ALL, &fitted);
    const struct {
        const char *options;
        double linear;
        double best;
    } cases[] = {
        {"machine=16 workload=tpcb scale=10 clients=8", 800, 320},
        {"machine=16 workload=tpcb scale=50 clients=8", 640, 320},
        {"machine=16 workload=tpcb scale=50 clients=500", 1280, 320},
        {"machine=64 workload=tpcc scale=50 clients=200", 320, 160},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_resolves(fixture, NULL, cases[i].options);
        assert_near(baseline_linear(&fitted.points, &fixture->scenario), cases[i].linear, 1e-9);
        assert_near(baseline_best(&fitted.points, &fixture->scenario), cases[i].best, 1e-9);
    }
    assert_resolves(fixture, NULL, "workload=message");
    assert_true(isnan(baseline_linear(&fitted.points, &fixture->scenario)));
    assert_true(isnan(baseline_best(&fitted.points, &fixture->scenario)));
    calibration_free(&fitted);
}

static void a_role_goes_before_the_rule_about_stock_rows(void **state)
{
    static const run_role_t roles[] = {ROLE_PREDICT, ROLE_FIT, ROLE_FIT, ROLE_PREDICT};
    calibration_t all;

    calibration_gather(*state,
                       "clients,locks,role,tps\n1,8,Predict,5\n2,64,FIT,5\n3,8,,5\n4,64,,5\n"
                       "3,8,fit,7\n",
                       ROWS_BY_ROLE, &all);
    assert_true(all.points.split_by_role);
    assert_int_equal(all.points.count, COUNT_OF(roles));
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        assert_int_equal(all.points.points[i].role, roles[i]);
    assert_int_equal(all.points.points[2].repeats, 2);
    assert_true(all.points.points[2].measured[METRIC_TPS] == 6);
    calibration_free(&all);
}

#define FIT_ROWS "clients,role,tps\n1,fit,100\n1,fit,104\n"
#define PREDICT_ROWS "1,predict,900\n2,predict,10\n2,predict,500\n"

static void a_repeat_to_predict_has_no_say_in_the_fit(void **state)
{
    calibration_t alone;
    calibration_t mixed;
    calibration_t whole;

    calibration_gather(*state, FIT_ROWS, ROWS_TO_FIT, &alone);
    calibration_gather(*state, FIT_ROWS PREDICT_ROWS, ROWS_TO_FIT, &mixed);
    assert_int_equal(mixed.points.count, 1);
    assert_true(mixed.points.points[0].measured[METRIC_TPS] == 102);
    assert_true(mixed.points.points[0].error == alone.points.points[0].error);
    calibration_gather(*state, FIT_ROWS PREDICT_ROWS, ROWS_ALL, &whole);
    assert_int_equal(whole.points.points[0].repeats, 3);
    calibration_free(&alone);
    calibration_free(&mixed);
    calibration_free(&whole);
}

static result_t result_of(double tps, double margin)
{
    return (result_t){.metric = {[METRIC_TPS] = tps},
                      .tps_low = tps * (1 - margin),
                      .tps_high = tps * (1 + margin),
                      .replications = 8};
}

static void a_score_counts_only_predictions(void **state)
{
    point_t point = {.measured = {[METRIC_TPS] = 100}, .error = 0.05};
    points_t points = {.points = &point, .count = 4};
    outcome_t outcomes[] = {
        {&point, result_of(900, 0), NAN, NAN, NAN, NAN, 0.04, 0.3, 64, false, true},
        {&point, result_of(95, 0.1), 120, NAN, 110, 50, NAN, NAN, 0, true, false},
        {&point, result_of(110, 0.05), 60, 90, 120, NAN, NAN, NAN, 0, true,
         false}, /* held only once widened */
        {&point, result_of(160, 0.2), NAN, NAN, 190, 70, NAN, NAN, 0, true, false},
    };
    error_summary_t summary;

    assert_true(summarize_errors(&(validation_t){.points = &points, .outcomes = outcomes}, 1,
                                 &summary, &((fixture_t *)*state)->failure));
    assert_int_equal(summary.predicted, 3);

    const double pairs[][2] = {
        {summary.median_error, 0.1},  {summary.mean_error, 0.25},   {summary.worst_error, 0.6},
        {summary.within_20, 2 / 3.0}, {summary.coverage, 2 / 3.0},  {summary.median_width, 0.2},
        {summary.flat_error, 0.3},    {summary.usl_error, 0.1},     {summary.error_over_flat, 0.25},
        {summary.loss, 0.04},         {summary.stock_loss, 0.3},    {summary.error_90, 0.5},
        {summary.within_35, 2 / 3.0}, {summary.linear.median, 0.2}, {summary.linear.mean, 0.4},
        {summary.best.median, 0.4},   {summary.best.mean, 0.4},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_near(pairs[i][0], pairs[i][1], 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_baselines_follow_the_stock_points),
        FIXTURE_TEST(locked_rows_are_stock_only_where_none_is_atomic),
        FIXTURE_TEST(linear_scaling_starts_from_the_most_comparable_point),
        FIXTURE_TEST(a_role_goes_before_the_rule_about_stock_rows),
        FIXTURE_TEST(a_repeat_to_predict_has_no_say_in_the_fit),
        FIXTURE_TEST(a_score_counts_only_predictions),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
