/* Repeats native runs, takes their median, and warns if they cannot be trusted. */
#include "sim/native/series.h"

#include <stdlib.h>

/* Other programs may take this share of the CPUs, beyond what the kernel's clock can resolve. */
#define QUIET_SHARE 0.05
#define IDLE_RESOLUTION (20 * MILLISECOND)

enum {
    ENOUGH_TRANSACTIONS = 20
};

static int by_tps(const void *left, const void *right)
{
    const double a = ((const native_result_t *)left)->metric[METRIC_TPS];
    const double b = ((const native_result_t *)right)->metric[METRIC_TPS];
    return (a > b) - (a < b);
}

static native_series_t summarize(native_result_t *runs, size_t count)
{
    qsort(runs, count, sizeof *runs, by_tps);
    native_series_t series = {.median = runs[count / 2],
                              .tps_min = runs[0].metric[METRIC_TPS],
                              .tps_max = runs[count - 1].metric[METRIC_TPS]};
    for (size_t i = 0; i < count; i++)
        series.records_checked += runs[i].checked.records;
    return series;
}

static void add_warnings(const scenario_t *scenario, const native_series_t *series,
                         const native_series_options_t *options)
{
    const native_result_t *run = &series->median;

    if (run->cpus != scenario_cpus(scenario))
        notes_add(options->notes,
                  "the threads ran on %d of this host's CPUs, but the simulated machine %s has %d",
                  run->cpus, scenario->machine, scenario_cpus(scenario));
    if (run->cpu_others > QUIET_SHARE + IDLE_RESOLUTION / options->run.duration)
        notes_add(options->notes, "other programs or guests were using the CPUs, so the measured "
                                  "TPS is too low; CSV and JSON show their share as cpu_others");
    if (run->transactions < ENOUGH_TRANSACTIONS)
        notes_add(options->notes, "a run on threads saw too few transactions to be trusted; use a "
                                  "longer --duration");
    if (series->records_checked == 0 && run->metric[METRIC_WAL_RECORDS_PER_TXN] > 0)
        notes_add(options->notes, "a run left no whole record in the log to check; use a longer "
                                  "--duration or a larger --log-size");
}

bool native_series(const scenario_t *scenarios, size_t count,
                   const native_series_options_t *options, native_series_t *series,
                   failure_t *failure)
{
    const size_t rounds = (size_t)options->replications;
    native_result_t *runs = calloc(count * rounds, sizeof *runs);
    if (runs == NULL)
        return fail_no_memory(failure);

    bool done = true;
    for (size_t i = 0; done && i < count * rounds; i++) {
        const size_t round = i / count;
        native_options_t run = options->run;
        run.seed += round;
        if (options->progress != NULL)
            options->progress(options->progress_context, i, count * rounds);
        done =
            native_launch(&scenarios[i % count], &run, &runs[i % count * rounds + round], failure);
    }
    for (size_t i = 0; done && i < count; i++) {
        series[i] = summarize(&runs[i * rounds], rounds);
        add_warnings(&scenarios[i], &series[i], options);
    }
    free(runs);
    return done;
}
