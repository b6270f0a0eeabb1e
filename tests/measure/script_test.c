#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the library has a function of this name */

#include <math.h>
#include <string.h>

#include "calibrate/learn/learn.h"
#include "calibrate/measure/learnt_file.h"
#include "formats/presets.h"
#include "scenario/catalog.h"

static bool parse(const char *script, recipe_t *recipe, failure_t *failure)
{
    const text_t text = {(char *)script, strlen(script)};
    const scenario_t scenario = {.value[SETTING_ROWS] = 2000000};
    return recipe_parse(&text, "a.sql", &scenario, recipe, failure);
}

static void a_plain_script_is_the_transaction(void **state)
{
    static const char script[] = "-- [a remark]\n\\set a 1\nSELECT '${a}', '${locks}', '${';\n";
    recipe_t recipe;
    failure_t failure;
    (void)state;
    assert_true(parse(script, &recipe, &failure));
    assert_string_equal(recipe.part[PART_TRANSACTION], script);
    assert_false(recipe_creates(&recipe));
    recipe_free(&recipe);
}

static void parts_keep_their_line_numbers(void **state)
{
    recipe_t recipe;
    failure_t failure;
    (void)state;
    assert_true(parse("-- [initialize]\n--scale=${rows}\n-- why\n-- [transaction]\nEND;", &recipe,
                      &failure));
    assert_string_equal(recipe.part[PART_INITIALIZE], "\n--scale=2000000\n\n\n\n");
    assert_string_equal(recipe.part[PART_TRANSACTION], "\n\n\n-- [transaction]\nEND;\n");
    assert_null(recipe.part[PART_RESET]);
    assert_true(recipe.uses[SETTING_ROWS]);
    assert_true(recipe_creates(&recipe));
    recipe_free(&recipe);
}

static void mistakes_in_a_recipe_are_named(void **state)
{
    recipe_t recipe;
    failure_t failure;
    (void)state;
    assert_false(parse("SELECT 1;\n-- [resett]\n", &recipe, &failure));
    assert_string_equal(failure.message, "a.sql:2: unknown part [resett]; did you mean \"reset\"?");
    recipe_free(&recipe);
    assert_false(parse("-- nothing\n", &recipe, &failure));
    assert_non_null(strstr(failure.message, "a.sql: no statement"));
    recipe_free(&recipe);
}

static void a_pipeline_is_one_round_trip(void **state)
{
    pgbench_report_t report;
    failure_t failure;
    (void)state;
    assert_true(pgbench_parse_report("pgbench\nnumber of transactions actually processed: 30\n"
                                     "tps = 14.5 (without initial connection time)\n"
                                     "statement latencies in milliseconds and failures:\n"
                                     "   0.001   0  \\set a 1\n   0.1   0 BEGIN;\n"
                                     "   0.001   0  \\startpipeline\n   0.1   0  SELECT 1;\n"
                                     "   0.1   0  SELECT 2;\n   0.2   0  \\endpipeline\n"
                                     "   0.1   0  END;\n",
                                     &report, &failure));
    assert_int_equal(report.round_trips, 3);
    assert_true(report.tps == 14.5 && report.transactions == 30);
    assert_false(pgbench_parse_report("pgbench\ntps = 0.0\n", &report, &failure));
}

static void metrics_are_differences_and_shares(void **state)
{
    bench_trial_t trial = {
        .report = {.transactions = 200, .tps = 100},
        .before = {[COUNTER_RECORDS] = 1000, [COUNTER_BYTES] = 5000},
        .after = {[COUNTER_RECORDS] = 1600, [COUNTER_BYTES] = 25000},
        .activity = {.backends = 40, .waiting[WAIT_WAL_INSERT] = 10, .samples = 10},
        .host_first = {10, {.cpus = 4, .idle_seconds = 7, .switches = 50}},
        .host_last = {12, {.cpus = 4, .idle_seconds = 9, .switches = 850}}};
    double metric[METRIC_COUNT] = {0};
    (void)state;
    trial_metrics(&trial, metric);
    assert_true(metric[METRIC_WAL_RECORDS_PER_TXN] == 3 && metric[METRIC_WAL_BYTES_PER_TXN] == 100);
    assert_true(metric[metric_of_wait(WAIT_WAL_INSERT)] == 0.25);
    assert_true(metric[METRIC_SWITCHES_PER_TXN] == 4 && metric[METRIC_CPU_BUSY] == 0.75);

    trial.after[COUNTER_RESET_AT] = 1;
    trial_metrics(&trial, metric);
    assert_true(isnan(metric[METRIC_WAL_RECORDS_PER_TXN]));
}

/* The mean of a kind of step's amounts, or with `counts` their number, in a transaction. */
static double expected(const step_t *steps, int count, step_kind_t kind, bool counts)
{
    double sum = 0;
    for (int i = 0; i < count; i += 1 + steps[i].body) {
        if (steps[i].body > 0)
            sum += steps[i].amount * expected(&steps[i + 1], steps[i].body, kind, counts);
        else if (steps[i].kind == kind)
            sum += counts ? 1 : steps[i].amount;
    }
    return sum;
}

static void a_mean_transaction_adds_up_to_what_was_counted(void **state)
{
    g_autoptr(journal_t) journal = journal_of_means(9, 8 * 240 + COMMIT_RECORD_SIZE, true);
    const workload_hints_t hints = {.transactions = 1, .cycles = 1e6, .round_trips = 6};
    path_t directory;
    failure_t failure;
    bool exists = true;
    (void)state;
    assert_true(scratch_create(&directory, scratch_parent(false), &failure));
    const path_t path = learn_choose_file(directory.text, "in/mine.sql", 1, &exists);
    assert_string_equal(path_name(path.text), "mine.workload");
    assert_false(exists);
    FILE *stream = fopen(path.text, "w");
    fputs("# Checksum of the script and its options: 00000001\n", stream);
    learn_write(journal, &hints, stream);
    fclose(stream);
    assert_string_equal(learn_choose_file(directory.text, "mine.sql", 1, &exists).text, path.text);
    assert_true(exists);
    assert_non_null(strstr(learn_choose_file(directory.text, "mine.sql", 2, &exists).text, "-2."));

    catalog_t *catalog = catalog_of_files(TEST_DATA_DIR, NULL, NULL, &failure);
    layer_t layer = {.origin = ORIGIN_OPTION};
    scenario_t scenario;
    workload_t made;
    assert_true(layer_add(&layer, SETTING_WORKLOAD, path.text, (place_t){0}, &failure));
    assert_true(scenario_resolve(catalog, (const layer_t *[]){&layer}, 1, &scenario, &failure));
    assert_true(scenario_workload(&scenario, &made, &failure));
    assert_true(expected(made.steps, made.step_count, STEP_ROUND_TRIP, false) == 6);
    assert_true(expected(made.steps, made.step_count, STEP_COMMIT, true) == 1);
    assert_true(expected(made.steps, made.step_count, STEP_ASSIGN_XID, true) == 1);
    assert_true(fabs(expected(made.steps, made.step_count, STEP_INSERT, false) - 1920) < 1);
    assert_true(fabs(expected(made.steps, made.step_count, STEP_COMPUTE, false) +
                     expected(made.steps, made.step_count, STEP_STATEMENT, false) - 1e6) < 5e3);
    layer_free(&layer);
    catalog_close(catalog);
    scratch_remove(&directory, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_script_is_the_transaction),
        cmocka_unit_test(parts_keep_their_line_numbers),
        cmocka_unit_test(mistakes_in_a_recipe_are_named),
        cmocka_unit_test(a_pipeline_is_one_round_trip),
        cmocka_unit_test(metrics_are_differences_and_shares),
        cmocka_unit_test(a_mean_transaction_adds_up_to_what_was_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
