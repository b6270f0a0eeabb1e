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

/* Runs each scenario once per round, so that a slow period on the host affects them all alike. */
bool native_series(const scenario_t *scenarios, size_t count,
                   const native_series_options_t *options, native_series_t *series,
                   failure_t *failure);

/*
 * Returns the scenario to simulate for comparison with a native run. Threads share their page
 * tables, so backends take no faults of their own in the WAL buffers, as with huge pages. The
 * native log also has all its segments, and walsim caps neither its CPU time nor its IOPS.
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
