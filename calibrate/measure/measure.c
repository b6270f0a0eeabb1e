/*
 * Runs the benchmarks; plan.c does the checks that come before. For each run we configure the
 * server, create or reset the tables, warm up, run pgbench, and append a row to the runs file.
 */
#include "calibrate/measure/measure.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <omp.h>

#include "base/io/output_file.h"
#include "base/spelling.h"
#include "calibrate/measure/append.h"
#include "calibrate/measure/learnt_file.h"

#define SAMPLES_WANTED 200.0 /* in a run */
#define MIN_INTERVAL 0.05    /* seconds; more samples would be a load of their own */
#define LEARNING_INTERVAL 0.01
#define HOST_CHECK_SECONDS 0.25 /* seconds for which the host's load is measured beforehand */
#define BUSY_HOST 0.1
#define WAL_MARGIN 1.5        /* a run may be this much faster than any before it */
#define FEW_PAGE_IMAGES 0.001 /* per record; that is about a tenth of the bytes */

enum {
    LEARNING_SECONDS = 3,
    MAX_WARM_UPS = 3,
};

static int run_seconds(const bench_point_t *point)
{
    return (int)(point->scenario.value[SETTING_RUN_TIME] / SECOND);
}

static trial_plan_t plan_of(const measurement_t *measurement, const bench_point_t *point,
                            GStrv options, int seconds)
{
    return (trial_plan_t){
        .options = options,
        .clients = scenario_int(&point->scenario, SETTING_CLIENTS),
        .threads = scenario_int(&point->scenario, SETTING_CLIENT_THREADS),
        .seconds = seconds,
        .sample_interval = fmax(seconds / SAMPLES_WANTED, MIN_INTERVAL),
        .watches_host = measurement->target.is_local,
    };
}

static bool run_trial(measurement_t *measurement, const trial_plan_t *plan, bench_trial_t *trial,
                      failure_t *failure)
{
    if (!trial_run(&measurement->target.pgbench, plan, trial, failure))
        return false;
    const double rate = (trial->after[COUNTER_LSN] - trial->before[COUNTER_LSN]) / plan->seconds;
    measurement->wal_rate = fmax(measurement->wal_rate, rate);
    return true;
}

/*
 * Warms up. A throw-away server needs enough recycled WAL segments for the run, and only a warm-up
 * shows the WAL rate. So if the rate was higher than we had prepared for, the warm-up is repeated.
 */
static bool warm_up(measurement_t *measurement, const bench_point_t *point, GStrv options,
                    failure_t *failure)
{
    target_server_t *target = &measurement->target;
    const trial_plan_t plan = plan_of(measurement, point, options, measurement->options->warm_up);
    for (int tries = 0; tries < MAX_WARM_UPS; tries++) {
        const double ready_rate = WAL_MARGIN * measurement->wal_rate;
        bench_trial_t trial;
        if (target_is_throw_away(target) &&
            !cluster_preallocate_wal(&target->connection,
                                     ready_rate * (plan.seconds + run_seconds(point)), failure))
            return false;
        if (plan.seconds > 0 && !run_trial(measurement, &plan, &trial, failure))
            return false;
        if (!target_is_throw_away(target) || measurement->wal_rate <= ready_rate)
            break;
    }
    return true;
}

static bool learn_file(measurement_t *measurement, const bench_point_t *point, GStrv options,
                       const char *path, failure_t *failure)
{
    target_server_t *target = &measurement->target;
    const double *value = point->scenario.value;
    g_auto(GStrv) reporting = NULL;
    strings_add_all(&reporting, options);
    strings_add(&reporting, "--report-per-command");
    const trial_plan_t plan = {.options = reporting,
                               .clients = 1,
                               .threads = 1,
                               .seconds = (int)fmin(run_seconds(point), LEARNING_SECONDS),
                               .sample_interval = LEARNING_INTERVAL};
    bench_trial_t trial;
    output_file_t file;

    /* Errors are ignored: without the extension, the workload is learnt from counters. */
    if (target_is_throw_away(target))
        (void)connection_run(&target->connection, "CREATE EXTENSION IF NOT EXISTS pg_walinspect",
                             failure);
    if (target->connection.handle == NULL || !run_trial(measurement, &plan, &trial, failure) ||
        !output_file_open(&file, path, failure))
        return false;
    if (learn_from_trial(&target->connection, &trial,
                         value[SETTING_CPU_GHZ] * value[SETTING_CORE_SPEED],
                         measurement->options->script,
                         learn_checksum(&point->recipe, measurement->options->pgbench_options),
                         file.stream, target->notes, failure))
        return output_file_commit(&file, failure);
    output_file_abandon(&file);
    return false;
}

static bool learn_workload(measurement_t *measurement, bench_point_t *point, GStrv options,
                           failure_t *failure)
{
    bool exists = false;
    const path_t path = measure_learnt_file(measurement, point, &exists);
    if (!exists && !learn_file(measurement, point, options, path.text, failure))
        return false;
    point->workload = g_string_chunk_insert(measurement->strings, path_name(path.text));
    return true;
}

static void warn_about_trial(const bench_trial_t *trial, notes_t *notes)
{
    const double records = trial_per_transaction(trial, COUNTER_RECORDS);
    if (isnan(records))
        notes_add(notes,
                  "somebody reset the statistics during a run, so its row has no WAL counters");
    if (trial->activity.other_active > 0.1 * trial->activity.samples)
        notes_add(notes,
                  "other sessions were active during a run; the WAL counters include theirs");
    if (trial->activity.hidden > 0)
        notes_add(notes, "other roles have sessions, whose activity only pg_read_all_stats would "
                         "show; the WAL counters include theirs");
    if (trial->report.failed > 0)
        notes_add(notes, "some of a run's transactions failed: TPS leaves them out, but the WAL "
                         "counters include them");
    if (trial->activity.samples > 0)
        other_waits_note(&trial->activity.others, trial->activity.backends, notes);
}

/*
 * Records the settings that determine full-page images. A throw-away server checkpoints before each
 * warm-up, so the time since the checkpoint is known. On another server, a run with hardly any
 * images is marked warm_pages. Otherwise nothing is recorded, and the model assumes the mean over a
 * checkpoint cycle.
 */
static bool describe_images(const measurement_t *measurement, const bench_trial_t *trial,
                            layer_t *row, failure_t *failure)
{
    const place_t place = {"measure", 0};

    if (measurement->target.settings.value[SETTING_FULL_PAGE_WRITES] == 0)
        return true;
    if (target_is_throw_away(&measurement->target))
        return layer_add_value(row, SETTING_SINCE_CHECKPOINT,
                               measurement->options->warm_up * SECOND, place, failure);
    return !(trial_per_transaction(trial, COUNTER_PAGE_IMAGES) <=
             FEW_PAGE_IMAGES * trial_per_transaction(trial, COUNTER_RECORDS)) ||
           layer_add_value(row, SETTING_WARM_PAGES, 1, place, failure);
}

static bool record(measurement_t *measurement, const bench_point_t *point,
                   const bench_trial_t *trial, failure_t *failure)
{
    const measure_options_t *options = measurement->options;
    g_autofree char *commit_level = recipe_commit_level(&point->recipe);
    run_t run = run_empty(0);
    run.build = options->build;
    if (point->planned != NULL)
        memcpy(run.predicted, point->planned->predicted, sizeof run.predicted);
    trial_metrics(trial, run.metric);
    if (measurement->target.is_shared)
        run.metric[METRIC_CPU_BUSY] = NAN;
    warn_about_trial(trial, measurement->target.notes);
    const bool ok =
        point_describe(point, &measurement->target.settings, &run.settings, failure) &&
        (commit_level == NULL || layer_add(&run.settings, SETTING_SYNCHRONOUS_COMMIT, commit_level,
                                           (place_t){"measure", 0}, failure)) &&
        describe_images(measurement, trial, &run.settings, failure) &&
        append_run(options->output, options->encoding, &run, failure);
    measurement->done += ok;
    if (ok && options->on_run != NULL)
        options->on_run(options->context, options, point, &run);
    layer_free(&run.settings);
    return ok;
}

static bool configure(measurement_t *measurement, const bench_point_t *point, failure_t *failure)
{
    target_server_t *target = &measurement->target;
    if (!target_configure(target, &point->scenario, failure))
        return false;
    for (size_t i = 0; i < measurement->point_count; i++) {
        if (!server_settings_check(&target->settings, &point->scenario,
                                   measurement->options->is_planned
                                       ? &point->scenario
                                       : &measurement->points[i].scenario,
                                   false, target->notes, failure))
            return false;
    }
    return true;
}

static bool measure_point(measurement_t *measurement, bench_point_t *point, failure_t *failure)
{
    target_server_t *target = &measurement->target;
    const recipe_part_t part =
        point->recipe.part[PART_BUILTIN] != NULL ? PART_BUILTIN : PART_TRANSACTION;
    g_auto(GStrv) options = NULL;
    bench_trial_t trial;

    strings_add_all(&options, measurement->options->pgbench_options);
    if (measurement->options->script == NULL)
        strings_add(
            &options, "--protocol=%s",
            value_format(setting(SETTING_QUERY_MODE), point->scenario.value[SETTING_QUERY_MODE])
                .text);
    if (scenario_has_rate(&point->scenario))
        strings_add(&options, "--rate=%g", point->scenario.value[SETTING_RATE]);
    if (!configure(measurement, point, failure))
        return false;
    if (measure_lacks(measurement, &point->scenario))
        return true; /* measure_open has already warned of this */
    if (!target_create_tables(target, &point->recipe, failure) ||
        !pgbench_choose(&target->pgbench, &point->recipe, part, &options, failure))
        return false;
    const trial_plan_t plan = plan_of(measurement, point, options, run_seconds(point));
    return warm_up(measurement, point, options, failure) &&
           run_trial(measurement, &plan, &trial, failure) &&
           (!point->is_learnt || learn_workload(measurement, point, options, failure)) &&
           record(measurement, point, &trial, failure);
}

static bool warn_if_busy(notes_t *notes)
{
    const host_load_t before = host_load();
    const double start = omp_get_wtime();

    sleep_interruptibly(HOST_CHECK_SECONDS);
    const double busy =
        before.cpus - (host_load().idle_seconds - before.idle_seconds) / (omp_get_wtime() - start);
    const bool is_busy = busy > fmax(0.5, BUSY_HOST * before.cpus);
    if (is_busy)
        notes_add(notes,
                  "other programs keep about %.1f of this host's %d CPUs busy, which will make the "
                  "results lower and noisier; cpu_busy is left out",
                  busy, before.cpus);
    return is_busy;
}

bool measure_run(measurement_t *measurements, size_t count, stop_flag_t stop, failure_t *failure)
{
    typedef struct {
        measurement_t *measurement;
        bench_point_t *point;
    } turn_t;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(turn_t));
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    bool ok = true;

    if (random == NULL)
        return fail_no_memory(failure);
    gsl_rng_set(random, measurements->options->seed);

    const bool is_shared =
        measurements->target.is_local && warn_if_busy(measurements->target.notes);
    for (measurement_t *measurement = measurements; ok && measurement < measurements + count;
         measurement++) {
        for (size_t i = 0; i < measurement->point_count; i++)
            g_array_append_vals(order, &(turn_t){measurement, &measurement->points[i]}, 1);
        measurement->target.is_shared = is_shared;
        ok = target_begin(&measurement->target, stop, failure);
    }
    for (int repeat = 0; ok && repeat < measurements->options->repeats; repeat++) {
        gsl_ran_shuffle(random, order->data, order->len, sizeof(turn_t));
        for (guint i = 0; ok && i < order->len; i++)
            ok = measure_point(g_array_index(order, turn_t, i).measurement,
                               g_array_index(order, turn_t, i).point, failure);
    }
    gsl_rng_free(random);
    if (!ok)
        (void)not_stopped(stop, failure); /* if there was a signal, report that as the cause */
    return ok;
}
