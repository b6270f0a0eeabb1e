/* Runs pgbench, samples wait events and the host's load meanwhile, and computes the metrics. */
#include "calibrate/measure/trial.h"
#include "base/io/text_file.h"

#include <math.h>
#include <omp.h>

#define SAMPLE_TIMEOUT 60.0 /* seconds without an answer after which the server counts as dead */
#define MAX_SLEEP 0.05

/*
 * Varies the interval by multiples of the golden ratio, so that the samples do not fall into step
 * with periodic activity on the server.
 */
static double next_interval(const trial_plan_t *plan, int tries)
{
    return plan->sample_interval * (0.5 + fmod(tries * 0.6180339887, 1));
}

static host_sample_t sample_host(const trial_plan_t *plan)
{
    return plan->watches_host ? (host_sample_t){omp_get_wtime(), host_load()} : (host_sample_t){0};
}

static bool watch(const pgbench_t *pgbench, const trial_plan_t *plan, child_t *child,
                  bench_trial_t *trial, failure_t *failure)
{
    connection_t *connection = pgbench->connection;
    double due = omp_get_wtime() + plan->sample_interval;
    for (int tries = 0; child_is_running(child);) {
        if (!not_stopped(connection->stop, failure))
            return false;
        const double early = due - omp_get_wtime();
        if (early >= 0.001) {
            sleep_interruptibly(fmin(early, MAX_SLEEP));
            continue;
        }
        /* Read the host first: a complete sample then proves that all clients were still there. */
        const host_sample_t host = sample_host(plan);
        const int samples = trial->activity.samples;
        if (!activity_sample(connection, pgbench->tag, plan->clients, &trial->activity, failure))
            return false;
        if (trial->activity.samples > samples && samples == 0)
            trial->host_first = sample_host(plan);
        else if (trial->activity.samples > samples)
            trial->host_last = host;
        due = omp_get_wtime() + next_interval(plan, ++tries);
    }
    return true;
}

static bool read_report(const pgbench_t *pgbench, bench_trial_t *trial, failure_t *failure)
{
    text_t output;
    if (!text_read(pgbench->log.text, ENCODING_ANY_BYTES, &output, failure))
        return false;
    const bool ok = pgbench_parse_report(output.bytes, &trial->report, failure);
    text_free(&output);
    return ok;
}

bool trial_run(const pgbench_t *pgbench, const trial_plan_t *plan, bench_trial_t *trial,
               failure_t *failure)
{
    connection_t *connection = pgbench->connection;
    g_auto(GStrv) options = NULL;
    strings_add(&options, "--no-vacuum");
    strings_add(&options, "--client=%d", plan->clients);
    strings_add(&options, "--jobs=%d", plan->threads);
    strings_add(&options, "--time=%d", plan->seconds);
    strings_add_all(&options, plan->options);

    child_t child = {0};
    *trial = (bench_trial_t){0};
    connection->timeout = SAMPLE_TIMEOUT;
    const bool ok = counters_read(connection, trial->before, failure) &&
                    pgbench_start(pgbench, options, &child, failure) &&
                    watch(pgbench, plan, &child, trial, failure) &&
                    pgbench_await_backends(pgbench, false, failure) &&
                    child_succeeded(&child, failure) && read_report(pgbench, trial, failure) &&
                    counters_read(connection, trial->after, failure);
    connection->timeout = 0;
    child_stop(&child, SIGTERM, 1);
    return ok;
}

double trial_per_transaction(const bench_trial_t *trial, counter_t counter)
{
    const double growth = trial->after[counter] - trial->before[counter];
    const bool was_reset = trial->after[COUNTER_RESET_AT] != trial->before[COUNTER_RESET_AT];
    return growth < 0 || was_reset ? NAN : growth / trial->report.transactions;
}

void trial_metrics(const bench_trial_t *trial, double metric[METRIC_COUNT])
{
    metric[METRIC_TPS] = trial->report.tps;
    metric[METRIC_WAL_RECORDS_PER_TXN] = trial_per_transaction(trial, COUNTER_RECORDS);
    metric[METRIC_WAL_BYTES_PER_TXN] = trial_per_transaction(trial, COUNTER_BYTES);
    metric[METRIC_WAL_BUFFERS_FULL_PER_TXN] = trial_per_transaction(trial, COUNTER_BUFFERS_FULL);

    const activity_sums_t *activity = &trial->activity;
    for (wait_event_t event = WAIT_NONE + 1; activity->samples > 0 && event < WAIT_EVENT_COUNT;
         event++)
        metric[metric_of_wait(event)] = activity->waiting[event] / activity->backends;

    /* Use rates, because the sampled window leaves out connecting and disconnecting. */
    const host_load_t *first = &trial->host_first.load;
    const host_load_t *last = &trial->host_last.load;
    const double seconds = trial->host_last.seconds - trial->host_first.seconds;
    if (seconds > 0 && isfinite(last->switches + last->idle_seconds)) {
        const double idle = (last->idle_seconds - first->idle_seconds) / seconds / last->cpus;
        metric[METRIC_SWITCHES_PER_TXN] =
            (last->switches - first->switches) / seconds / trial->report.tps;
        metric[METRIC_CPU_BUSY] = fmin(fmax(1 - idle, 0), 1);
    }
}
