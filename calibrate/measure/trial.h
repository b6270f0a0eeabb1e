/* A trial is one run of pgbench, with the counters before and after it and samples during it. */
#ifndef WALSIM_CALIBRATE_MEASURE_TRIAL_H
#define WALSIM_CALIBRATE_MEASURE_TRIAL_H

#include "calibrate/measure/counters.h"
#include "calibrate/measure/pgbench.h"
#include "sim/native/host_load.h"
#include "sim/study/result.h"

typedef struct {
    GStrv options; /* those that choose the script and the protocol */
    int clients;
    int threads;
    int seconds;
    double sample_interval; /* seconds */
    bool watches_host;
} trial_plan_t;

typedef struct {
    double seconds;
    host_load_t load;
} host_sample_t;

typedef struct {
    pgbench_report_t report;
    double before[COUNTER_COUNT];
    double after[COUNTER_COUNT];
    activity_sums_t activity;
    host_sample_t host_first; /* at the first and the last sample with all clients connected */
    host_sample_t host_last;
} bench_trial_t;

bool trial_run(const pgbench_t *pgbench, const trial_plan_t *plan, bench_trial_t *trial,
               failure_t *failure);

/* Returns a counter's increase per transaction, or NAN if the statistics were reset meanwhile. */
double trial_per_transaction(const bench_trial_t *trial, counter_t counter);

/* Sets the metrics that the trial has figures for. */
void trial_metrics(const bench_trial_t *trial, double metric[METRIC_COUNT]);

#endif
