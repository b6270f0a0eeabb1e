/* The experiments. A round runs each once, and takes a fraction of a second. */
#ifndef WALSIM_CALIBRATE_PROBE_EXPERIMENTS_H
#define WALSIM_CALIBRATE_PROBE_EXPERIMENTS_H

#include "calibrate/probe/rig.h"
#include "scenario/settings.h"

typedef struct {
    int number;
    double ghz;                  /* of one busy core, which turns this round's times into cycles */
    double value[SETTING_COUNT]; /* in base units; NAN for what was not measured */
} round_t;

/* The clock, atomics, PAUSE, CRC and SMT. It comes first, as it sets `ghz`. */
void probe_core(const rig_t *rig, round_t *round);

/* Transfers of cache lines. */
void probe_lines(const rig_t *rig, round_t *round);

/* Sleeping and waking. */
bool probe_sleep(const rig_t *rig, round_t *round, failure_t *failure);

/* The CPU time of one hand-off between our CPU and `other`, which may be the same. NAN if unknown.
 */
bool crowd_hand_off(const rig_t *rig, hwloc_obj_t other, double *nanoseconds, failure_t *failure);

/* Memory to work on. Starts out as {0}. */
typedef struct {
    char *area; /* far larger than the caches */
    size_t area_bytes;
    double l3_bytes;     /* as the host reports it */
    size_t cached_bytes; /* a size that fits the L3, but not the L2 */
    size_t cursor;       /* the area has not been touched here for the longest time */
    char *shared;
} playground_t;

/* `socket_l3` is the size of all L3 caches in a socket. Close it even after a failure. */
bool playground_open(playground_t *playground, const rig_t *rig, double l2, double l3,
                     double socket_l3, failure_t *failure);
void playground_close(playground_t *playground);

/* Faults, copies, bandwidth and refills. */
void probe_memory(const rig_t *rig, playground_t *playground, round_t *round);

/* A file like a WAL segment. It has no name, so nothing is left however the process ends. */
typedef struct {
    const char *directory;
    int descriptor;
    char *buffer;
    size_t offset;
    size_t write_bytes;
    size_t unsynced_bytes;
    int error; /* the first errno */
} segment_t;

/* Close it even after a failure. */
bool segment_open(segment_t *segment, const char *directory, failure_t *failure);
void segment_close(segment_t *segment);

/* Writes and flushes. */
bool probe_disk(segment_t *segment, round_t *round, failure_t *failure);

#endif
