/* Running a scenario's server on real threads of this host. */
#ifndef WALSIM_SIM_NATIVE_NATIVE_H
#define WALSIM_SIM_NATIVE_NATIVE_H

#include "scenario/scenario.h"
#include "sim/native/log_check.h"
#include "sim/study/result.h"

typedef struct {
    double duration; /* nanoseconds of real time, of which the first fifth is warm-up */
    uint64_t seed;
    const char *directory; /* for the log */
    uint64_t log_segments;
} native_options_t;

typedef struct {
    double metric[METRIC_COUNT]; /* NAN where it is not measured */
    double transactions;
    int cpus;
    double cpu_others; /* the share of those CPUs that other programs took; may be NAN */
    log_summary_t checked;
} native_result_t;

/* Runs it once, and checks the log. A damaged log is a failure. */
bool native_run(const scenario_t *scenario, const native_options_t *options,
                native_result_t *result, failure_t *failure);

/*
 * The scenario for the simulator that matches a native run. Threads share their page tables, so no
 * backend takes faults of its own in the ring: that is how a server with huge pages behaves.
 */
scenario_t native_twin(const scenario_t *scenario);

#endif
