/* Runs a scenario on real threads, by starting the program walsim-native. */
#ifndef WALSIM_SIM_NATIVE_LAUNCH_H
#define WALSIM_SIM_NATIVE_LAUNCH_H

#include "scenario/scenario.h"
#include "sim/native/native.h"

/* As in native_job_t. */
typedef struct {
    double duration;
    uint64_t seed;
    const char *directory; /* for the log */
    uint64_t log_segments;
} native_options_t;

/* Starts the program for one run, and waits for it. It does not outlive the calling thread. */
bool native_launch(const scenario_t *scenario, const native_options_t *options,
                   native_result_t *result, failure_t *failure);

#endif
