/* WALSIM_MEASURE: benchmarks real servers, and appends each run to a runs file. */
#include "api/files/runs.h"
#include "api/goals/goals.h"
#include "api/goals/measure/builds.h"
#include "api/goals/measure/comparison.h"
#include "api/goals/measure/gains.h"
#include "api/goals/measure/login.h"
#include "api/goals/measure/request.h"
#include "api/summary.h"

static bool run_all(measurement_t *measurements, size_t count, measure_log_t *record,
                    failure_t *failure)
{
    const walsim_console_t *console = &record->walsim->console;

    if (!measure_run(measurements, count,
                     console->defer_signals != NULL ? console->defer_signals() : NULL, failure))
        return false;
    /* The runs point into the measurements, so these tables are made before those are closed. */
    put_measured_gains(table_named(record->answer, "gains"), record->runs, measurements, count,
                       &record->varied);
    put_comparison(record, measurements);
    return record->runs->len > 0 || fail(failure, FAILURE_INPUT, "no row is for these builds");
}

static bool carry_out(const question_t *question, const builds_t *builds, measure_log_t *record,
                      failure_t *failure)
{
    g_autofree measurement_t *measurements = g_new0(measurement_t, builds->count);
    size_t opened = 0;
    bool ok = true;

    for (; ok && opened < builds->count; opened++)
        ok = measure_open(&measurements[opened], &builds->options[opened], question->study.notes,
                          failure);
    if (ok)
        record->planned = log_plan(question->walsim, measurements, opened);
    ok = ok &&
         (question_flag(question, "dry_run") || run_all(measurements, opened, record, failure));

    while (opened > 0)
        measure_close(&measurements[--opened], ok ? NULL : failure);
    if (!ok && record->runs->len > 0)
        fail_at(failure, "stopped after %u of %zu runs, which %s keeps", record->runs->len,
                record->planned, builds->options->output);
    return ok;
}

static bool measure(question_t *question, answer_t *answer, failure_t *failure)
{
    g_autoptr(GArray) done = g_array_new(FALSE, FALSE, sizeof(measured_run_t));
    measure_log_t record = {.walsim = question->walsim, .answer = answer, .runs = done};
    measure_options_t options = {.on_run = log_run, .context = &record};
    builds_t builds = {0};
    runs_t plan = {0};

    bool ok = request_read(question, &options, failure) &&
              (!options.is_planned || question_about_runs(question, &plan, failure)) &&
              builds_read(question, &options, &plan, &builds, failure);
    record.varied = options.is_planned ? (setting_list_t){{SETTING_LOCKS, SETTING_CLIENTS}, 2}
                                       : question_columns(question);
    put_names(answer_summary(answer), "varied", &record.varied);
    ok = ok && carry_out(question, &builds, &record, failure);

    notes_free(&record.deviations);
    builds_free(&builds);
    runs_free(&plan);
    g_strfreev(options.pgbench_options);
    g_strfreev(options.target.parameters);
    return ok;
}

static const setting_t options[] = {
    TEXT_OPTION("output"),
    TEXT_OPTION("clients"),
    TEXT_OPTION("duration"),
    {.name = "warm_up", .type = TYPE_TIME, .bare = SECOND, .max = DAY},
    COUNT_OPTION("repeats", 1, 1e6),
    COUNT_OPTION("replications", 1, 1e6),
    TEXT_OPTION("script"),
    {.name = "protocol", .type = TYPE_CHOICE, .choices = "simple extended prepared"},
    TEXT_OPTION("define"),
    FLAG_OPTION("dry_run"),
    LOGIN_OPTIONS,
    TEXT_OPTION("pgbench"),
    TEXT_OPTION("bindir"),
    TEXT_OPTION("directory"),
    TEXT_OPTION("set"),
    TEXT_OPTION("run_as"),
    {0},
};

const goal_t measure_goal = {"WALSIM_MEASURE",          options,          .takes_axes = true,
                             .refuses = EFFORT_OPTIONS, .most_inputs = 1, .ask = measure};
