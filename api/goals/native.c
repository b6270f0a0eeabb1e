/* WALSIM_NATIVE: the model on real threads, beside the simulator. */
#include <glib.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "api/columns.h"
#include "api/goals/goals.h"
#include "api/goals/portable.h"
#include "api/summary.h"
#include "sim/native/series.h"

/* Each array has a place for each scenario. */
typedef struct {
    size_t count;
    scenario_t *scenarios;
    native_series_t *native;
    result_t *simulated;
    double *errors; /* their sizes */
} native_trial_t;

static native_series_options_t series_options(const question_t *question)
{
    const char *directory = question_option(question, "directory");
    const double log_size = question_value(question, "log_size", 128 * MEGABYTE);

    return (native_series_options_t){
        .run = {.duration = question_value(question, "duration", 2 * SECOND),
                .seed = question->study.seed,
                .directory = directory != NULL ? directory : g_get_tmp_dir(),
                .log_segments = (uint64_t)ceil(log_size / WAL_SEGMENT_SIZE)},
        .replications = (int)question_value(question, "replications", 1),
        .progress = handle_progress,
        .progress_context = question->walsim,
        .notes = question->study.notes,
    };
}

static bool resolve(question_t *question, native_trial_t *trial, failure_t *failure)
{
    if (!question_sets(question, SETTING_MACHINE) &&
        !layer_add(&question->settings, SETTING_MACHINE, "host", (place_t){"--machine", 0},
                   failure))
        return false;

    trial->scenarios = question_scenarios(question, failure);
    if (trial->scenarios == NULL)
        return false;
    for (size_t i = 0; i < trial->count; i++) {
        scenario_t *scenario = &trial->scenarios[i];
        if (!scenario_check_real(scenario, "a native run", failure))
            return false;
        if (scenario->origin[SETTING_HUGE_PAGES] > ORIGIN_PRESET &&
            !scenario_flag(scenario, SETTING_HUGE_PAGES))
            notes_add(question->study.notes,
                      "threads take no page faults of their own, so both runs behave "
                      "as with huge_pages = on");
        if (!scenario_flag(scenario, SETTING_WAL_RECYCLE) ||
            scenario->origin[SETTING_MIN_WAL_SIZE] != ORIGIN_DEFAULT ||
            scenario_flag(scenario, SETTING_CPU_LIMIT) ||
            scenario_flag(scenario, SETTING_DISK_IOPS))
            notes_add(question->study.notes,
                      "both runs leave out new segments, cpu_limit and disk_iops");
        *scenario = native_twin(scenario);
    }
    return true;
}

static void put_twins(walsim_table_t *table, const native_series_t *native,
                      const result_t *simulated)
{
    table_put(table, "tps_min", cell_number(native->tps_min));
    table_put(table, "tps_max", cell_number(native->tps_max));
    table_put(table, "tps_simulated_low", cell_number(simulated->tps_low));
    table_put(table, "tps_simulated_high", cell_number(simulated->tps_high));
    for (metric_t metric = METRIC_TPS + 1; metric < METRIC_COUNT; metric++) {
        const char *name = metric_name(metric);
        char twin_name[64];
        snprintf(twin_name, sizeof twin_name, "%s_simulated", name);
        table_put(table, name, cell_number(native->median.metric[metric]));
        table_put(table, twin_name, cell_number(simulated->metric[metric]));
    }
    table_put(table, "bottleneck_simulated", cell_text(cause_name(simulated->bottleneck)));
    table_put(table, "cpu_others", cell_share(native->median.cpu_others));
    table_put(table, "records_checked", cell_exact((double)native->records_checked));
}

static void put_rows(const question_t *question, const native_trial_t *trial, answer_t *answer)
{
    const setting_list_t varied = question_columns(question);
    walsim_table_t *verdict = table_named(answer, "verdict");
    double records = 0;

    for (size_t row = 0; row < trial->count; row++) {
        const double *measured = trial->native[row].median.metric;
        const double *simulated = trial->simulated[row].metric;
        const double error = simulated[METRIC_TPS] / measured[METRIC_TPS] - 1;

        table_add_row(answer);
        put_scenario(answer, &trial->scenarios[row], &varied);
        table_put(answer, "tps", cell_number(measured[METRIC_TPS]));
        table_put(answer, "tps_simulated", cell_number(simulated[METRIC_TPS]));
        table_put(answer, "error", cell_gain(error));
        put_twins(answer, &trial->native[row], &trial->simulated[row]);
        table_add_row(verdict);
        table_put(verdict, "main_wait", cell_text_if_any(main_waits(measured, 1).text));
        table_put(verdict, "main_wait_simulated", cell_text_if_any(main_waits(simulated, 1).text));
        trial->errors[row] = fabs(error);
        records += (double)trial->native[row].records_checked;
    }
    put_summary(question, trial->scenarios, trial->count, &varied, answer);
    table_put(answer_summary(answer), "median_error",
              cell_share(gsl_stats_median(trial->errors, 1, trial->count)));
    table_put(answer_summary(answer), "records_checked", cell_exact(records));
}

/* The threads run first, because OpenMP's workers spin for a while after a simulation. */
static bool run_both(question_t *question, native_trial_t *trial, answer_t *answer,
                     failure_t *failure)
{
    const native_series_options_t options = series_options(question);

    if (*options.run.directory == '\0')
        return fail(failure, FAILURE_INPUT, "--directory is empty");
    if (!resolve(question, trial, failure))
        return false;
    flush_warnings(question->walsim);
    handle_announce(question->walsim, "Running on threads");
    if (!native_series(trial->scenarios, trial->count, &options, trial->native, failure))
        return false;

    const question_t twins = question_about(question, trial->scenarios, trial->count);
    handle_announce(question->walsim, "Simulating");
    if (!predict_results(&twins, trial->simulated, answer, failure))
        return false;
    put_rows(question, trial, answer);
    return true;
}

static bool run_native(question_t *question, answer_t *answer, failure_t *failure)
{
    const size_t count = question_count(question);
    native_trial_t trial = {
        .count = count,
        .native = calloc(count, sizeof *trial.native),
        .simulated = calloc(count, sizeof *trial.simulated),
        .errors = calloc(count, sizeof *trial.errors),
    };
    const bool allocated = trial.native != NULL && trial.simulated != NULL && trial.errors != NULL;
    const bool done =
        allocated ? run_both(question, &trial, answer, failure) : fail_no_memory(failure);

    free(trial.scenarios);
    free(trial.native);
    free(trial.simulated);
    free(trial.errors);
    return done;
}

static const setting_t options[] = {
    {.name = "duration", .type = TYPE_TIME, .bare = SECOND, .min = MILLISECOND, .max = DAY},
    COUNT_OPTION("replications", 1, 1000),
    TEXT_OPTION("directory"),
    {.name = "log_size",
     .type = TYPE_BYTES,
     .bare = MEGABYTE,
     .min = 16 * MEGABYTE,
     .max = TERABYTE},
    {0},
};

const goal_t native_goal = {"WALSIM_NATIVE", options, .takes_axes = true, .ask = run_native};
