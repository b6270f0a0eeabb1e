/*
 * The test rig that the microbenchmarks share: this host's CPUs, teams of pinned threads, and
 * timing.
 */
#ifndef WALSIM_CALIBRATE_PROBE_RIG_H
#define WALSIM_CALIBRATE_PROBE_RIG_H

#include <hwloc.h>

#include "base/failure.h"
#include "base/notes.h"
#include "sim/hardware/hardware.h"
#include "sim/native/clock.h"

/* Hardware threads. */
typedef struct {
    hwloc_obj_t *cpus;
    int count;
} cpu_list_t;

/* The CPUs that this process may use. The first is `home`, where single-threaded tests run. */
typedef struct {
    hwloc_topology_t topology;
    hwloc_bitmap_t affinity; /* as it was before */
    hwloc_obj_t home;
    cpu_list_t at[DISTANCE_COUNT]; /* the others, by their distance from home */
    cpu_list_t core;               /* home and its siblings */
    cpu_list_t socket;             /* one CPU of each core in home's socket */
    cpu_list_t machine;            /* one CPU of each core */
    notes_t *notes;
} rig_t;

/* Pins the calling thread at home until rig_close, which must follow even a failure. */
bool rig_open(rig_t *rig, notes_t *notes, failure_t *failure);

void rig_close(rig_t *rig);

/* A CPU of the nearest other core, or else a sibling, or else NULL. */
hwloc_obj_t rig_neighbour(const rig_t *rig);

/*
 * Runs `job` on a thread for each CPU of a list that starts with home, all at once. Returns false,
 * having run nothing, if OpenMP grants fewer threads.
 */
bool rig_team(const rig_t *rig, cpu_list_t team, void (*job)(void *context, int member),
              void *context);

/*
 * Returns how many calls of `step` per nanosecond such a team makes in all, or NAN without a team.
 */
double rig_team_rate(const rig_t *rig, cpu_list_t team, void (*step)(void *context, int member),
                     void *context);

static inline double nanoseconds_since(moment_t start)
{
    return (double)time_since(start) / (double)PICOS_PER_NS;
}

/*
 * Calls `sample` repeatedly for some milliseconds, and returns the median, ignoring NANs. A sample
 * should take far less than a time slice, so that an interrupt or another process spoils only a
 * few.
 */
double median_of_samples(double (*sample)(void *context), void *context);

#endif
