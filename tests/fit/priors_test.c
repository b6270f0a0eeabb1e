/* Pooling on a formula whose costs are known, and the file of priors. */
#include "tests/fit/formula.h"

#include <math.h>
#include <stdio.h>

#include "calibrate/validate/leave_out.h"

enum {
    SETS = 8,
    FAULT = 0 /* the place of fault_cycles among the costs */
};

#define GUESS 9000.0

/* Two of the sets are of one machine, whatever their files are called. */
static const char *const paths[SETS] = {"a/x-1.csv", "b/y.csv", "a/x-2.csv", "a/d.csv",
                                        "a/e.csv",   "a/f.csv", "a/g.csv",   "a/h.csv"};
static const word_t testbeds[SETS] = {{"one"}, {"one"}, {"two"}, {"d"}, {"e"}, {"f"}, {"g"}, {"h"}};

typedef struct {
    data_sets_t sets;
    response_t responses[SETS];
    pooled_costs_t guesses;
} trial_t;

/* The formula reads only the first cost. Seven of them take the design of 16 rows. */
static pooled_costs_t guesses_of(size_t count)
{
    static const setting_id_t idle[] = {SETTING_QUEUED_SHARE, SETTING_LINE_TENURE,
                                        SETTING_SLEEP_CYCLES, SETTING_WAKE_CYCLES,
                                        SETTING_WRITE_CYCLES, SETTING_EXTEND_CYCLES};
    pooled_costs_t pooled = {.costs = {{.id = SETTING_FAULT_CYCLES, .start = GUESS}},
                             .count = count};

    for (size_t j = 1; j < count; j++)
        pooled.costs[j] = (cost_t){.id = idle[j - 1], .start = setting(idle[j - 1])->initial};
    return pooled;
}

/* Each set has a core_speed of its own. `blunder` multiplies the TPS of its largest run. */
static void measure_set(fixture_t *fixture, trial_t *trial, size_t set, double fault_cycles,
                        double blunder)
{
    simulator_t simulator = formula_simulator(set + 1);
    calibration_t runs;

    calibration_gather(fixture,
                       "workload,fsync,clients,tps\nmessage,off,64,1\nmessage,off,1,1\n"
                       "message,off,2,1\nmessage,off,4,1\nmessage,off,16,1\nmessage,off,128,1\n"
                       "message,off,256,1\nmessage,off,1024,1\n",
                       ROWS_ALL, &runs);
    for (size_t i = 0; i < runs.points.count; i++) {
        scenario_t truth = runs.points.points[i].scenario;

        truth.value[SETTING_FAULT_CYCLES] = fault_cycles;
        truth.value[SETTING_CORE_SPEED] = 0.6 + 0.15 * (double)set;
        runs.points.points[i].measured[METRIC_TPS] =
            formula_tps(&truth) * (i + 1 == runs.points.count ? blunder : 1);
    }
    assert_true(response_measure(&runs.points, &trial->guesses, &simulator, &trial->responses[set],
                                 &fixture->failure));
    assert_int_equal(trial->responses[set].count, MAX_RESPONSE_POINTS);
    calibration_free(&runs);
}

static void measure_sets(fixture_t *fixture, trial_t *trial, size_t costs, double fault_cycles)
{
    *trial = (trial_t){.guesses = guesses_of(costs)};
    for (size_t set = 0; set < SETS; set++) {
        assert_true(data_sets_add(&trial->sets, paths[set], &fixture->failure));
        trial->sets.sets[set].testbed = testbeds[set];
        measure_set(fixture, trial, set, fault_cycles, 1);
    }
}

static double pooled_cost(fixture_t *fixture, const trial_t *trial, const char *without, size_t j)
{
    pooled_costs_t pooled = trial->guesses;

    assert_true(pool_without(&trial->sets, trial->responses, without, &pooled, &fixture->failure));
    return pooled.costs[j].start;
}

static void a_planted_cost_is_recovered(void **state)
{
    static const struct {
        size_t costs;
        double factor;
    } cases[] = {{2, 1.7}, {6, 0.6}, {7, 1.7}};
    trial_t trial;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        measure_sets(*state, &trial, cases[i].costs, GUESS * cases[i].factor);
        assert_near(pooled_cost(*state, &trial, "", FAULT), GUESS * cases[i].factor, 0.08);
        for (size_t j = 1; j < cases[i].costs; j++)
            assert_near(pooled_cost(*state, &trial, "", j), trial.guesses.costs[j].start, 0.05);
        data_sets_free(&trial.sets);
    }
}

static void an_estimate_stops_at_two_deviations(void **state)
{
    trial_t trial;

    measure_sets(*state, &trial, 2, 7 * GUESS);
    assert_near(pooled_cost(*state, &trial, "", FAULT),
                GUESS * pow(setting(SETTING_FAULT_CYCLES)->prior, 2), 0.005);
    data_sets_free(&trial.sets);
}

static void an_outlier_is_resisted(void **state)
{
    trial_t trial;

    measure_sets(*state, &trial, 2, GUESS);
    measure_set(*state, &trial, 4, GUESS, 0.02);
    assert_near(pooled_cost(*state, &trial, "", FAULT), GUESS, 0.04);
    data_sets_free(&trial.sets);
}

static void a_row_does_not_depend_on_the_machine_that_it_leaves_out(void **state)
{
    static const char *const names[] = {"one", "two", "d", ""};
    double before[COUNT_OF(names)];
    trial_t trial;

    measure_sets(*state, &trial, 2, 1.3 * GUESS);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        before[i] = pooled_cost(*state, &trial, names[i], FAULT);
    measure_set(*state, &trial, 0, 0.5 * GUESS, 3);
    measure_set(*state, &trial, 1, 0.5 * GUESS, 3);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(pooled_cost(*state, &trial, names[i], FAULT) == before[i], i == 0);
    data_sets_free(&trial.sets);
}

static void the_defaults_are_the_row_of_all_sets(void **state)
{
    priors_t priors;

    assert_true(
        priors_read(TEST_DATA_DIR "/" PRIORS_FILE, &priors, &((fixture_t *)*state)->failure));

    const pooled_costs_t *all = priors_without(&priors, "");
    assert_true(all != NULL && all->count > 0);
    for (size_t j = 0; all != NULL && j < all->count; j++)
        assert_near(setting(all->costs[j].id)->initial, all->costs[j].start, 1e-9);
    priors_free(&priors);
}

static void a_row_replaces_only_defaults(void **state)
{
    fixture_t *fixture = *state;
    priors_t priors;

    write_file("p.csv", "without,queued_share,line_tenure\n,0.7,8ns\nmine,0.4,12.5ns\n");
    assert_true(priors_read("p.csv", &priors, &fixture->failure));
    assert_null(priors_without(&priors, "other"));
    assert_resolves(fixture, NULL, "queued_share=0.9");
    pooled_costs_apply(priors_without(&priors, "mine"), &fixture->scenario);
    assert_true(fixture->scenario.value[SETTING_QUEUED_SHARE] == 0.9);
    assert_true(fixture->scenario.value[SETTING_LINE_TENURE] == 12.5);
    assert_true(cost_is_open(&fixture->scenario, SETTING_LINE_TENURE));
    priors_free(&priors);
}

static void a_bad_file_is_refused_with_its_line(void **state)
{
    static const char *const cases[][2] = {
        {"set,queued_share\na,0.5\n", "p.csv:1: the first column"},
        {"without,locks\na,8\n", "p.csv:1: \"locks\" is not a pooled cost"},
        {"without,queued_share\na,0.5\nb,7\n", "p.csv:3: queued_share"},
        {"without,queued_share\na,0.5\na,0.6\n", "p.csv:3: a second row"},
        {"without,queued_share\na,0.5,1\n", "p.csv:2: 3 cells"},
    };
    fixture_t *fixture = *state;
    priors_t priors;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("p.csv", cases[i][0]);
        assert_false(priors_read("p.csv", &priors, &fixture->failure));
        assert_contains(fixture->failure.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_planted_cost_is_recovered),
        FIXTURE_TEST(an_estimate_stops_at_two_deviations),
        FIXTURE_TEST(an_outlier_is_resisted),
        FIXTURE_TEST(a_row_does_not_depend_on_the_machine_that_it_leaves_out),
        FIXTURE_TEST(the_defaults_are_the_row_of_all_sets),
        FIXTURE_TEST(a_row_replaces_only_defaults),
        FIXTURE_TEST(a_bad_file_is_refused_with_its_line),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
