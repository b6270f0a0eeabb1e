/* walsim native: the model on real threads, beside the simulator. */
#include <glib.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "render/prose.h"
#include "render/results.h"
#include "sim/native/series.h"

static const setting_t duration_option = {
    .name = "duration", .type = TYPE_TIME, .bare = SECOND, .min = MILLISECOND, .max = DAY};
static const setting_t replications_option = {
    .name = "replications", .type = TYPE_INTEGER, .min = 1, .max = 1000};
static const setting_t log_size_option = {.name = "log-size",
                                          .type = TYPE_BYTES,
                                          .bare = MEGABYTE,
                                          .min = 16 * MEGABYTE,
                                          .max = TERABYTE};

typedef struct {
    size_t count;
    scenario_t *scenarios;
    native_series_t *native;
    const answer_t *simulated;
    double *errors;
} native_trial_t;

static const char *log_directory(const call_t *call)
{
    const char *directory = call_option(call, "directory");
    return directory != NULL ? directory : g_get_tmp_dir();
}

static bool read_options(call_t *call, native_series_options_t *options, failure_t *failure)
{
    double duration = 2 * SECOND;
    double replications = 1;
    double log_size = 128 * MEGABYTE;

    if (!call_value(call, &duration_option, &duration, failure) ||
        !call_value(call, &replications_option, &replications, failure) ||
        !call_value(call, &log_size_option, &log_size, failure))
        return false;
    *options = (native_series_options_t){
        .run = {.duration = duration,
                .seed = call->question->study.seed,
                .directory = log_directory(call),
                .log_segments = (uint64_t)ceil(log_size / WAL_SEGMENT_SIZE)},
        .replications = (int)replications,
        .progress = handle_progress,
        .progress_context = call->walsim,
        .notes = call->notes,
    };
    return *options->run.directory != '\0' || fail(failure, FAILURE_INPUT, "--directory is empty");
}

static bool resolve(call_t *call, native_trial_t *comparison, failure_t *failure)
{
    if (!question_sets(call->question, SETTING_MACHINE) &&
        !layer_add(&call->question->settings, SETTING_MACHINE, "host", (place_t){"--machine", 0},
                   failure))
        return false;

    comparison->scenarios = question_scenarios(call->question, failure);
    if (comparison->scenarios == NULL)
        return false;
    for (size_t i = 0; i < comparison->count; i++) {
        scenario_t *scenario = &comparison->scenarios[i];
        if (!scenario_check_real(scenario, "a native run", failure))
            return false;
        if (scenario->origin[SETTING_HUGE_PAGES] > ORIGIN_PRESET &&
            !scenario_flag(scenario, SETTING_HUGE_PAGES))
            notes_add(call->notes, "threads take no page faults of their own, so both runs behave "
                                   "as with huge_pages = on");
        if (!scenario_flag(scenario, SETTING_WAL_RECYCLE) ||
            scenario->origin[SETTING_MIN_WAL_SIZE] != ORIGIN_DEFAULT ||
            scenario_flag(scenario, SETTING_CPU_LIMIT) ||
            scenario_flag(scenario, SETTING_DISK_IOPS))
            notes_add(call->notes, "both runs leave out new segments, cpu_limit and disk_iops");
        *scenario = native_twin(scenario);
    }
    return true;
}

/* How far the simulator is off: 0.1 is 10% too high. */
static double error_of(const native_trial_t *comparison, size_t row)
{
    return comparison->simulated->results[comparison->simulated->of[row]].metric[METRIC_TPS] /
               comparison->native[row].median.metric[METRIC_TPS] -
           1;
}

static void put_for_programs(output_table_t *table, const native_series_t *native,
                             const result_t *simulated)
{
    table_put(table, "tps_min", NULL, cell_number(native->tps_min));
    table_put(table, "tps_max", NULL, cell_number(native->tps_max));
    table_put(table, "tps_simulated_low", NULL, cell_number(simulated->tps_low));
    table_put(table, "tps_simulated_high", NULL, cell_number(simulated->tps_high));
    for (metric_t metric = METRIC_TPS + 1; metric < METRIC_COUNT; metric++) {
        const char *name = metric_name(metric);
        char twin_name[64];
        snprintf(twin_name, sizeof twin_name, "%s_simulated", name);
        table_put(table, name, NULL, cell_number(native->median.metric[metric]));
        table_put(table, twin_name, NULL, cell_number(simulated->metric[metric]));
    }
    table_put(table, "bottleneck_simulated", NULL, cell_text(cause_name(simulated->bottleneck)));
    table_put(table, "cpu_others", NULL, cell_share(native->median.cpu_others));
    table_put(table, "records_checked", NULL, cell_exact((double)native->records_checked));
}

static void put_row(output_table_t *table, const native_trial_t *comparison, size_t row,
                    const setting_list_t *varied)
{
    const native_series_t *native = &comparison->native[row];
    const result_t *simulated = &comparison->simulated->results[comparison->simulated->of[row]];
    result_t measured = {0};

    memcpy(measured.metric, native->median.metric, sizeof measured.metric);
    table_add_row(table);
    put_scenario(table, &comparison->scenarios[row], varied);
    table_put(table, "tps", "TPS", cell_number(measured.metric[METRIC_TPS]));
    table_put(table, "tps_simulated", "simulated", cell_number(simulated->metric[METRIC_TPS]));
    table_put(table, "error", "error", cell_gain(error_of(comparison, row)));
    table_put(table, NULL, "main wait", cell_text(main_waits(&measured, 1).text));
    table_put(table, NULL, "simulated wait", cell_text(main_waits(simulated, 1).text));
    put_for_programs(table, native, simulated);
}

static void print_summary(const output_t *out, const native_trial_t *comparison)
{
    double records = 0;

    for (size_t i = 0; i < comparison->count; i++) {
        comparison->errors[i] = fabs(error_of(comparison, i));
        records += (double)comparison->native[i].records_checked;
    }
    const double median = gsl_stats_median(comparison->errors, 1, comparison->count);
    print_gap(out);
    if (comparison->count > 1 && isfinite(median))
        print_paragraph(out, "The simulator is off by %s in the median.",
                        cell_for_people(cell_share(median)).text);
    if (records > 0)
        print_paragraph(out,
                        "All %s records read back from the log are whole and linked to the one "
                        "before.",
                        cell_for_people(cell_exact(records)).text);
}

static bool print_comparison(call_t *call, const native_trial_t *comparison, failure_t *failure)
{
    const setting_list_t differing = differing_settings(comparison->scenarios, comparison->count);
    const setting_list_t varied = question_columns(call->question);
    output_table_t table = {0};

    for (size_t row = 0; row < comparison->count; row++)
        put_row(&table, comparison, row, &varied);
    table_hide_if_wide(&table, "simulated wait");
    table_hide_if_wide(&table, "main wait");

    flush_warnings(call->walsim);
    print_scenario(&call->out, &comparison->scenarios[0], &differing);
    print_gap(&call->out);
    if (!call_print_table(call, &table, failure))
        return false;
    print_summary(&call->out, comparison);
    return true;
}

/* The threads run first: OpenMP's workers spin for a while after a simulation. */
static bool run_both(call_t *call, native_trial_t *comparison, failure_t *failure)
{
    native_series_options_t options;
    if (!read_options(call, &options, failure) || !resolve(call, comparison, failure))
        return false;

    flush_warnings(call->walsim);
    handle_announce(call->walsim, "Running on threads");
    if (!native_series(comparison->scenarios, comparison->count, &options, comparison->native,
                       failure))
        return false;
    handle_announce(call->walsim, "Simulating");

    const question_t twins =
        question_about(call->question, WALSIM_PREDICT, comparison->scenarios, comparison->count);
    if (!call_ask(call, &twins, NULL, failure))
        return false;
    comparison->simulated = call->answer;
    return print_comparison(call, comparison, failure);
}

static bool run_native(call_t *call, failure_t *failure)
{
    const size_t count = question_count(call->question);
    native_trial_t comparison = {
        .count = count,
        .native = calloc(count, sizeof *comparison.native),
        .errors = calloc(count, sizeof *comparison.errors),
    };
    const bool allocated = comparison.native != NULL && comparison.errors != NULL;
    const bool done = allocated ? run_both(call, &comparison, failure) : fail_no_memory(failure);

    free(comparison.scenarios);
    free(comparison.native);
    free(comparison.errors);
    return done;
}

static const option_t options[] = {
    {.name = "duration",
     .argument = "TIME",
     .help = "Real time of each run on threads, a fifth of it warm-up (default 2s)"},
    {.name = "replications",
     .argument = "N",
     .help = "Runs on threads for each row; the one of median TPS is shown (default 1)"},
    {.name = "directory",
     .argument = "DIR",
     .help = "Where the log is written and flushed (default $TMPDIR, or /tmp)"},
    {.name = "log-size",
     .argument = "SIZE",
     .help = "How much of the log is kept and checked, in segments of 16MB (default 128MB)"},
    {0},
};

const command_t native_command = {
    .name = "native",
    .summary = "Run a scenario on real threads, beside the simulator",
    .usage = "[SETTINGS] [--vary NAME=A,B,C]...",
    .description =
        "Runs the same source as the simulator on this host's threads, atomics and semaphores, "
        "with a real ring and a real file. Then it reads the log back, and fails unless every "
        "record is whole and linked to the one before.\n"
        "tps is measured and tps_simulated is the simulator's. The machine describes this host to "
        "the simulator: by default it is `host`, and a file from `walsim probe` is better.",
    .examples = "walsim native --workload message --clients 16 --fsync off\n"
                "walsim native --machine this.machine --workload message-burst --vary locks=1..64",
    .options = options,
    .takes =
        TAKES_FORMAT | TAKES_SETTINGS | TAKES_VARY | TAKES_SEED | TAKES_THREADS | TAKES_PRECISION,
    .run = run_native,
};
