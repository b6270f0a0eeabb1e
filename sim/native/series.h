/* Repeated native runs of several scenarios. */
#ifndef WALSIM_SIM_NATIVE_SERIES_H
#define WALSIM_SIM_NATIVE_SERIES_H

#include "base/notes.h"
#include "sim/native/launch.h"

typedef struct {
    native_options_t run;
    int replications;
    void (*progress)(void *context, size_t done, size_t planned); /* may be NULL */
    void *progress_context;
    notes_t *notes; /* for reasons not to trust the figures */
} native_series_options_t;

typedef struct {
    native_result_t median; /* the run in the middle by TPS; of two, the faster */
    double tps_min;
    double tps_max;
    uint64_t records_checked; /* in all runs */
} native_series_t;

/* Runs each scenario once a round, so that a slow spell of the host is spread over them all. */
bool native_series(const scenario_t *scenarios, size_t count,
                   const native_series_options_t *options, native_series_t *series,
                   failure_t *failure);

/*
 * The scenario for the simulator that matches a native run. Threads share their page tables, so no
 * backend takes faults of its own in the ring: that is how a server with huge pages behaves.
 */
static inline scenario_t native_twin(const scenario_t *scenario)
{
    scenario_t twin = *scenario;
    twin.value[SETTING_HUGE_PAGES] = 1;
    twin.value[SETTING_WAL_RECYCLE] = 1;
    twin.origin[SETTING_MIN_WAL_SIZE] = ORIGIN_DEFAULT;
    twin.value[SETTING_CPU_LIMIT] = twin.value[SETTING_DISK_IOPS] = 0;
    return twin;
}

#endif
