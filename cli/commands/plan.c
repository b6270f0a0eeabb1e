#include <math.h>

#include "api/columns.h"
#include "base/io/output_file.h"
#include "calibrate/measure/defaults.h"
#include "cli/overwrite.h"
#include "cli/runs.h"
#include "render/prose.h"
#include "render/words/words.h"
#include "sim/advice/plan.h"
#include "sim/advice/predict.h"
#include "sim/advice/recommend.h"

#define LONG_BENCHMARK (300 * SECOND)

enum {
    DEFAULT_RUNS = 12,
    MOST_RUNS = 1000
};

/* A fitted cost stays out of the file, or a later fit would hold it fixed. */
static void put_run(output_table_t *table, const scenario_t *scenario)
{
    table_add_row(table);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(scenario, id) && !scenario->is_fitted[id])
            table_put(table, setting(id)->name,
                      id == SETTING_LOCKS || id == SETTING_CLIENTS ? setting(id)->name : NULL,
                      cell_setting(scenario, id));
}

static bool has_fit(const call_t *call)
{
    return call->question->uncertainty.cost_count > 0;
}

/* Without a fit, the interval of a TPS is only the simulation's noise, and predicts nothing. */
static void put_prediction(output_table_t *table, const result_t *result, bool is_fitted,
                           gain_t gain)
{
    const double low = is_fitted ? result->tps_low : NAN;
    const double high = is_fitted ? result->tps_high : NAN;

    table_put(table, predicted_name(PREDICTED_TPS), "TPS", cell_number(result->metric[METRIC_TPS]));
    table_put(table, predicted_name(PREDICTED_TPS_LOW), NULL, cell_number(low));
    table_put(table, predicted_name(PREDICTED_TPS_HIGH), NULL, cell_number(high));
    table_put(table, predicted_name(PREDICTED_GAIN), "gain", cell_gain(gain.value));
    table_put(table, predicted_name(PREDICTED_GAIN_LOW), "low", cell_gain(gain.low));
    table_put(table, predicted_name(PREDICTED_GAIN_HIGH), "high", cell_gain(gain.high));
}

/* The TPS of each run is what run and predict give for it. */
static bool put_runs(call_t *call, const plan_t *design, output_table_t *table, failure_t *failure)
{
    for (const candidate_run_t *run = design->runs; run < design->runs + design->count; run++) {
        result_t result;

        if (run->repeats > 0 &&
            !predict(&run->scenario, 1, &call->question->study, &result, failure))
            return false;
        for (int repeat = 0; repeat < run->repeats; repeat++) {
            put_run(table, &run->scenario);
            put_prediction(table, &result, has_fit(call), run->gain);
        }
    }
    return true;
}

static void print_next_steps(const call_t *call, const plan_t *design, const char *path)
{
    phrase_t builds = {"--bindir STOCK"};

    for (const candidate_run_t *run = design->runs; run < design->runs + design->count; run++)
        if (run->repeats > 0 && run->scenario.value[SETTING_LOCKS] != STOCK_LOCKS)
            SAY(builds, " --bindir WITH-%.0f --locks %.0f", run->scenario.value[SETTING_LOCKS],
                run->scenario.value[SETTING_LOCKS]);
    print_paragraph(&call->out,
                    "Wrote %s, with these predictions, which are for shared_buffers = %s.%s Run it "
                    "with walsim measure %s %s, which ends with a table of predicted against "
                    "measured. Then calibrate with the result, and recommend with that fit.",
                    path, scenario_format(&design->runs->scenario, SETTING_SHARED_BUFFERS).text,
                    has_fit(call) ? ""
                                  : " Without a fit the TPS are rough, so judge them by the gains.",
                    path, builds.text);
}

static bool expect(const scenario_t *asked, setting_id_t id, double value, layer_t *expected,
                   failure_t *failure)
{
    return asked->origin[id] != ORIGIN_DEFAULT ||
           layer_add_value(expected, id, value, (place_t){"plan", 0}, failure);
}

/* The predictions are for what measure will run, so the file names what differs from a scenario. */
static bool resolve_as_measured(const call_t *call, scenario_t *scenario, failure_t *failure)
{
    layer_t expected = {.origin = ORIGIN_OPTION};
    scenario_t asked;

    if (!question_resolve(call->question, NULL, &asked, failure))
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
        question_resolve(call->question, &expected, scenario, failure);
    layer_free(&expected);
    return ok;
}

/* A scenario of a server that keeps running is measured for some minutes. */
static bool resolve_benchmark(const call_t *call, scenario_t *scenario, failure_t *failure)
{
    if (!resolve_as_measured(call, scenario, failure))
        return false;
    if (scenario->value[SETTING_RUN_TIME] >= DAY) {
        notes_add(call->notes, "run_time = %s is no benchmark's, so each planned run takes %.0f s",
                  scenario_format(scenario, SETTING_RUN_TIME).text, LONG_BENCHMARK / SECOND);
        scenario_set(scenario, SETTING_RUN_TIME, LONG_BENCHMARK);
    }
    return scenario_check_real(scenario, "a plan of real runs", failure);
}

static bool plan(call_t *call, failure_t *failure)
{
    static const setting_t count = {
        .name = "runs", .type = TYPE_INTEGER, .min = 1, .max = MOST_RUNS};
    const char *path = call_option(call, "output");
    double runs = DEFAULT_RUNS;
    output_table_t table = {0};
    scenario_t scenario;
    conflict_t conflict;
    plan_t design;

    if (!call_value(call, &count, &runs, failure) ||
        !call_check_output(call, path, FILE_PLAN, failure) ||
        !resolve_benchmark(call, &scenario, failure) ||
        !question_weigh_evidence(call->question, &conflict, failure) ||
        !plan_runs(&scenario, (int)runs, &call->question->study, &design, failure))
        return false;
    if (is_conflict(&conflict))
        notes_add(call->notes, "%s This plan rests on that simulation, so put it right first.",
                  conflict_passage(&conflict).text);
    flush_warnings(call->walsim);
    if (!put_runs(call, &design, &table, failure) ||
        !table_save(&table, FORMAT_CSV, path, failure)) {
        table_free(&table);
        return false;
    }
    if (!call_print_table(call, &table, failure))
        return false;
    print_gap(&call->out);
    print_next_steps(call, &design, path);
    return true;
}

static const option_t options[] = {
    {.name = "runs", .argument = "N", .help = "How many runs there is time for (default 12)"},
    {.name = "output",
     .argument = "RUNS.csv",
     .help = "The runs file to write",
     .letter = 'o',
     .required = true},
    {0},
};

const command_t plan_command = {
    .name = "plan",
    .summary = "Choose the hardware runs that would settle the question",
    .usage = "--runs N --output RUNS.csv [OPTION]...",
    .description =
        "Writes a runs file without measured columns, with a row for each run and what walsim "
        "predicts for it. Runs go to the lock counts that say most about which is the best, and to "
        "no more builds than that takes. A count that is sure to lose can say much about its "
        "neighbours. Equal rows are repeats. With a fit as --scenario, it plans for what that "
        "leaves open.\n"
        "The predictions are for measure's throw-away server, so shared_buffers is 1GB, "
        "max_wal_size is 8GB and a run begins just after a checkpoint, unless you say otherwise. "
        "Where the disk cannot spare that much WAL, measure takes less, and says so in its table.",
    .examples = "walsim plan --workload bulk-rows --clients 64 --runs 8 --output plan.csv",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .run = plan,
};
