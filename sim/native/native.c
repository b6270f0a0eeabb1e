/* One native run: sets up the log and the threads, warms up, measures, and checks the log. */
#include "sim/native/native.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/server.h"
#include "scenario/settings.h"
#include "sim/native/host_load.h"
#include "sim/native/record.h"
#include "sim/native/threads.h"

#define WARM_UP_SHARE 0.2

typedef struct {
    log_t log;
    machine_t *machine;
    server_t *server;
    proc_counters_t *warm_up; /* each process's counters when measuring began */
    host_load_t before;
    host_load_t after;
} threaded_run_t;

static void keep_warm_up_counters(void *context, role_t role, void *argument)
{
    const threaded_run_t *run = context;
    if (role != ROLE_CLIENT) {
        const proc_t *proc = argument;
        run->warm_up[proc->number] = proc->counters;
    }
}

static double largest_record(const workload_t *workload)
{
    double largest = LARGEST_DERIVED_RECORD;
    for (int i = 0; i < workload->step_count; i++)
        if (step_writes_record(workload->steps[i].kind))
            largest = fmax(largest, workload->steps[i].amount);
    return largest;
}

/* Refuse a run that is too large, since Linux would overcommit and then kill some process. */
static bool fits_in_memory(const server_config_t *config, failure_t *failure)
{
    const double filler = fmin(largest_record(&config->workload), RECORD_MAX_FILLER);
    const double needed = (double)(config->ring_pages * WAL_PAGE_SIZE) +
                          server_task_count(config) * config->working_set +
                          config->clients * filler;
    const double present = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);

    return needed < present / 2 ||
           fail(failure, FAILURE_INPUT,
                "a native run would take %.0fMB, over half of this host's memory; "
                "use fewer clients or smaller wal_buffers",
                needed / MEGABYTE);
}

/* Sets up the real WAL buffers to match the model's initial pages and write position. */
static bool prepare_log(threaded_run_t *run, failure_t *failure)
{
    const xlog_ctl_t *xlog = run->server->xlog;

    for (uint64_t slot = 0; slot < run->log.ring_pages; slot++)
        log_initialize_page(&run->log, xlog->xlblocks[slot].value - WAL_PAGE_SIZE);
    run->log.start = run->log.written = xlog->write_result.value;

    /* Sync here, or the first commit would have to flush all the zeroes. */
    const int error = run->server->config.fsync ? log_sync(&run->log) : 0;
    return error == 0 || fail(failure, FAILURE_SYSTEM, "cannot flush the log: %s", strerror(error));
}

static bool set_up(threaded_run_t *run, const native_job_t *job, failure_t *failure)
{
    const server_config_t *config = &job->config;
    const double phase = (double)(job->seed * UINT64_C(0x9e3779b97f4a7c15) >> 11) * 0x1p-53;

    run->warm_up = calloc((size_t)server_task_count(config), sizeof *run->warm_up);
    run->machine = threads_create(&(threads_config_t){
        .max_tasks = server_task_count(config),
        .work_cycle = job->work_cycle,
        .record_size = (uint64_t)largest_record(&config->workload),
        .seed = job->seed,
        .needs_topology = config->lock_domains > 1,
        .log = &run->log,
        .on_measuring = keep_warm_up_counters,
        .context = run,
    });
    if (run->warm_up != NULL && run->machine != NULL)
        run->server = server_start(run->machine, config, phase, (observer_t){0});
    if (run->server == NULL) {
        fail_no_memory(failure);
        return false;
    }
    return prepare_log(run, failure);
}

static bool run_threads(threaded_run_t *run, picos_t duration, failure_t *failure)
{
    const picos_t warm_up = (picos_t)(WARM_UP_SHARE * (double)duration);
    const bool started = threads_start(run->machine, failure);

    if (started) {
        threads_wait(run->machine, warm_up);
        run->before = host_load();
        threads_begin_measuring(run->machine);
        threads_wait(run->machine, duration - warm_up);
        run->after = host_load();
        threads_end_measuring(run->machine);
    }
    return threads_stop(run->machine, failure) && started;
}

static proc_counters_t measured_counters(const threaded_run_t *run)
{
    proc_counters_t sum = server_counters(run->server);
    for (int i = 0; i < run->server->proc_count; i++) {
        sum.transactions -= run->warm_up[i].transactions;
        sum.wal_records -= run->warm_up[i].wal_records;
        sum.wal_bytes -= run->warm_up[i].wal_bytes;
        sum.wal_buffers_full -= run->warm_up[i].wal_buffers_full;
    }
    return sum;
}

static void summarize(const threaded_run_t *run, native_result_t *result)
{
    const proc_counters_t counters = measured_counters(run);
    const double time = (double)threads_measured_time(run->machine);
    const double seconds = time / (double)PICOS_PER_SECOND;
    const double cpu_seconds = seconds * run->after.cpus;
    const double clients = run->server->config.clients;
    const double transactions = fmax(counters.transactions, 0);
    const double own = fmin((run->after.own_seconds - run->before.own_seconds) / cpu_seconds, 1);
    const double idle = (run->after.idle_seconds - run->before.idle_seconds) / cpu_seconds;
    double *metric = result->metric;

    *result = (native_result_t){.transactions = transactions,
                                .cpus = run->after.cpus,
                                .cpu_others = own + idle > 1 ? 0 : 1 - own - idle};
    for (int i = 0; i < METRIC_COUNT; i++)
        metric[i] = NAN;
    metric[METRIC_TPS] = transactions / seconds;
    metric[METRIC_CPU_BUSY] = own;
    metric[METRIC_WAL_MB_PER_S] = counters.wal_bytes / MEGABYTE / seconds;
    for (int event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        metric[metric_of_wait((wait_event_t)event)] =
            threads_backend_wait(run->machine, (wait_event_t)event) / (clients * time);
    if (transactions == 0)
        return;
    metric[METRIC_WAL_RECORDS_PER_TXN] = counters.wal_records / transactions;
    metric[METRIC_WAL_BYTES_PER_TXN] = counters.wal_bytes / transactions;
    metric[METRIC_WAL_BUFFERS_FULL_PER_TXN] = (double)counters.wal_buffers_full / transactions;
    metric[METRIC_SWITCHES_PER_TXN] = (run->after.switches - run->before.switches) / transactions;
    metric[METRIC_LATENCY_MS] = 1000 * clients / metric[METRIC_TPS];
}

bool native_run(const native_job_t *job, const char *directory, native_result_t *result,
                failure_t *failure)
{
    threaded_run_t run = {0};

    if (!fits_in_memory(&job->config, failure) ||
        !log_open(&run.log, job->config.ring_pages, directory, job->log_segments, failure))
        return false;

    bool done = set_up(&run, job, failure) &&
                run_threads(&run, llround(job->duration * (double)PICOS_PER_NS), failure);
    if (done) {
        summarize(&run, result);
        done = log_check_file(&run.log, &result->checked, failure);
    }
    server_free(run.server);
    threads_free(run.machine);
    free(run.warm_up);
    log_close(&run.log);
    return done;
}
