/*
 * Runs the model on real threads of this host, instead of on the simulated machine.
 *
 * The model is bound to its machine at link time, so this needs a separate program. `walsim-native
 * FINGERPRINT DIRECTORY` reads one native_job_t and writes one native_outcome_t, so neither may
 * hold a pointer. The log is created in the directory.
 */
#ifndef WALSIM_SIM_NATIVE_NATIVE_H
#define WALSIM_SIM_NATIVE_NATIVE_H

#include "model/config.h"
#include "sim/native/log_check.h"
#include "sim/study/result.h"

enum {
    NATIVE_EXIT_OTHER_BUILD = 3 /* the fingerprint is not the program's own */
};

typedef struct {
    server_config_t config;
    double work_cycle; /* the picoseconds of one cycles_t */
    double duration;   /* nanoseconds of real time, of which the first fifth is warm-up */
    uint64_t seed;
    uint64_t log_segments;
} native_job_t;

typedef struct {
    double metric[METRIC_COUNT]; /* NAN where it is not measured */
    double transactions;
    int cpus;
    double cpu_others; /* the share of those CPUs that other programs took; may be NAN */
    log_summary_t checked;
} native_result_t;

typedef struct {
    bool succeeded;
    native_result_t result;
    failure_t failure;
} native_outcome_t;

/* Runs it once, and checks the log. A damaged log is a failure. Only walsim-native has this. */
bool native_run(const native_job_t *job, const char *directory, native_result_t *result,
                failure_t *failure);

#endif
