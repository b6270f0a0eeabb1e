#include "sim/advice/plan.h"
#include "api/columns.h"
#include "cli/overwrite.h"
#include "cli/runs.h"
#include "formats/output_file.h"
#include "render/prose.h"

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

/* A scenario of a server that keeps running is measured for some minutes. */
static bool resolve_benchmark(const call_t *call, scenario_t *scenario, failure_t *failure)
{
    if (!question_resolve(call->question, NULL, scenario, failure))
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
    handle_tell(call->walsim);
    for (size_t i = 0; i < design.count; i++)
        for (int repeat = 0; repeat < design.runs[i].repeats; repeat++)
            put_run(&table, &design.runs[i].scenario);
    if (!table_save(&table, FORMAT_CSV, path, failure)) {
        table_free(&table);
        return false;
    }
    if (!call_print_table(call, &table, failure))
        return false;
    print_gap(&call->out);
    print_paragraph(&call->out,
                    "Wrote %s. walsim measure runs it, given a --bindir and its --locks for each "
                    "count. Then calibrate with the result, and recommend with that fit.",
                    path);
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
        "Writes a runs file without measured columns, with a row for each run. Runs go "
        "to the lock counts that say most about which is the best. A count that is sure to lose "
        "can say much about its neighbours. "
        "Equal rows are repeats. With a fit as --scenario, it plans for what that leaves open.",
    .examples = "walsim plan --workload bulk-rows --clients 64 --runs 8 --output plan.csv",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .run = plan,
};
