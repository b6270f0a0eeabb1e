/* WALSIM_PLAN: the benchmarks that would best settle the question, with predictions for them. */
#include <math.h>

#include "api/columns.h"
#include "api/goals/goals.h"
#include "api/summary.h"
#include "api/words/words.h"
#include "base/io/table_file.h"
#include "calibrate/measure/defaults.h"
#include "formats/runs/columns.h"
#include "sim/advice/plan.h"
#include "sim/advice/predict.h"

#define LONG_BENCHMARK (300 * SECOND)

enum {
    DEFAULT_RUNS = 12,
    MOST_RUNS = 1000
};

/* A fitted cost stays out of the file, or a later fit would hold it fixed. */
static void put_run(walsim_table_t *table, const scenario_t *scenario)
{
    table_add_row(table);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(scenario, id) && !scenario->is_fitted[id])
            table_put(table, setting(id)->name, cell_setting(scenario, id));
}

static bool has_fit(const question_t *question)
{
    return question->uncertainty.cost_count > 0;
}

/* Without a fit, the interval of a TPS is only the simulation's noise, and predicts nothing. */
static void put_prediction(walsim_table_t *table, const result_t *result, bool is_fitted,
                           gain_t gain)
{
    const double low = is_fitted ? result->tps_low : NAN;
    const double high = is_fitted ? result->tps_high : NAN;

    table_put(table, predicted_name(PREDICTED_TPS), cell_number(result->metric[METRIC_TPS]));
    table_put(table, predicted_name(PREDICTED_TPS_LOW), cell_number(low));
    table_put(table, predicted_name(PREDICTED_TPS_HIGH), cell_number(high));
    table_put(table, predicted_name(PREDICTED_GAIN), cell_gain(gain.value));
    table_put(table, predicted_name(PREDICTED_GAIN_LOW), cell_gain(gain.low));
    table_put(table, predicted_name(PREDICTED_GAIN_HIGH), cell_gain(gain.high));
}

/* The TPS of each run is what run and predict give for it. */
static bool put_runs(const question_t *question, const plan_t *design, walsim_table_t *table,
                     failure_t *failure)
{
    for (const candidate_run_t *run = design->runs; run < design->runs + design->count; run++) {
        result_t result;

        if (run->repeats > 0 && !predict(&run->scenario, 1, &question->study, &result, failure))
            return false;
        for (int repeat = 0; repeat < run->repeats; repeat++) {
            put_run(table, &run->scenario);
            put_prediction(table, &result, has_fit(question), run->gain);
        }
    }
    return true;
}

static void put_next_steps(const question_t *question, const plan_t *design,
                           walsim_table_t *summary)
{
    phrase_t builds = {"--bindir STOCK"};

    for (const candidate_run_t *run = design->runs; run < design->runs + design->count; run++)
        if (run->repeats > 0 && run->scenario.value[SETTING_LOCKS] != STOCK_LOCKS)
            SAY(builds, " --bindir WITH-%.0f --locks %.0f", run->scenario.value[SETTING_LOCKS],
                run->scenario.value[SETTING_LOCKS]);
    table_put(summary, "builds", cell_text(builds.text));
    table_put(summary, "shared_buffers",
              cell_setting(&design->runs->scenario, SETTING_SHARED_BUFFERS));
    table_put(summary, "fitted", cell_flag(has_fit(question)));
    table_put(summary, "output", cell_text(question_option(question, "output")));
}

static bool expect(const scenario_t *asked, setting_id_t id, double value, layer_t *expected,
                   failure_t *failure)
{
    return asked->origin[id] != ORIGIN_DEFAULT ||
           layer_add_value(expected, id, value, (place_t){"plan", 0}, failure);
}

/* The predictions are for what measure will run, so the file names what differs from a scenario. */
static bool resolve_as_measured(const question_t *question, scenario_t *scenario,
                                failure_t *failure)
{
    layer_t expected = {.origin = ORIGIN_OPTION};
    scenario_t asked;

    if (!question_resolve(question, NULL, &asked, failure))
        return false;

    const bool has_images = scenario_flag(&asked, SETTING_FULL_PAGE_WRITES) &&
                            !scenario_flag(&asked, SETTING_WARM_PAGES) &&
                            asked.value[SETTING_FULL_PAGE_SHARE] == 0;
    const bool ok =
        expect(&asked, SETTING_RUN_TIME, asked.value[SETTING_RUN_TIME], &expected, failure) &&
        expect(&asked, SETTING_SHARED_BUFFERS, CLUSTER_SHARED_BUFFERS, &expected, failure) &&
        expect(&asked, SETTING_MAX_WAL_SIZE, CLUSTER_MAX_WAL_SIZE, &expected, failure) &&
        (!has_images ||
         expect(&asked, SETTING_SINCE_CHECKPOINT, DEFAULT_WARM_UP, &expected, failure)) &&
        question_resolve(question, &expected, scenario, failure);
    layer_free(&expected);
    return ok;
}

/* A scenario of a server that keeps running is measured for some minutes. */
static bool resolve_benchmark(const question_t *question, scenario_t *scenario, failure_t *failure)
{
    if (!resolve_as_measured(question, scenario, failure))
        return false;
    if (scenario->value[SETTING_RUN_TIME] >= DAY) {
        notes_add(question->study.notes,
                  "run_time = %s is no benchmark's, so each planned run takes %.0f s",
                  scenario_format(scenario, SETTING_RUN_TIME).text, LONG_BENCHMARK / SECOND);
        scenario_set(scenario, SETTING_RUN_TIME, LONG_BENCHMARK);
    }
    return scenario_check_real(scenario, "a plan of real runs", failure);
}

static bool plan(question_t *question, answer_t *answer, failure_t *failure)
{
    const char *path = question_option(question, "output");
    const int runs = (int)question_value(question, "runs", DEFAULT_RUNS);
    scenario_t scenario;
    conflict_t conflict;
    plan_t design;

    if (!question_check_output(question, path, FILE_PLAN, failure) ||
        !resolve_benchmark(question, &scenario, failure) ||
        !question_check_evidence(question, &conflict, failure) ||
        !plan_runs(&scenario, runs, &question->study, &design, failure))
        return false;
    report_conflict(question, &conflict,
                    "This plan rests on that simulation, so put it right first.", answer);
    flush_warnings(question->walsim);
    put_next_steps(question, &design, answer_summary(answer));
    return put_runs(question, &design, answer, failure) &&
           (table_is_whole(answer) || fail_no_memory(failure)) &&
           (path == NULL || table_save(answer, TABLE_CSV, path, failure));
}

static const setting_t options[] = {TEXT_OPTION("output"), COUNT_OPTION("runs", 1, MOST_RUNS), {0}};

const goal_t plan_goal = {"WALSIM_PLAN", options, .ask = plan};
