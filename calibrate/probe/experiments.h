/* The microbenchmarks of walsim probe. A round runs each once, in a fraction of a second. */
#ifndef WALSIM_CALIBRATE_PROBE_EXPERIMENTS_H
#define WALSIM_CALIBRATE_PROBE_EXPERIMENTS_H

#include "calibrate/probe/rig.h"
#include "scenario/settings.h"

typedef struct {
    int number;
    double ghz; /* the clock of one busy core, which converts this round's times to cycles */
    double value[SETTING_COUNT]; /* in base units; NAN for what was not measured */
} round_t;

/* Measures the clock, atomics, PAUSE, CRC and SMT. It must run first, because it sets `ghz`. */
void probe_core(const rig_t *rig, round_t *round);

/* Transfers of cache lines. */
void probe_lines(const rig_t *rig, round_t *round);

/* Sleeping and waking. */
bool probe_sleep(const rig_t *rig, round_t *round, failure_t *failure);

/* The CPU time of one hand-off (see crowd.c) to `other`, which may be our own CPU; or NAN. */
bool crowd_hand_off(const rig_t *rig, hwloc_obj_t other, double *nanoseconds, failure_t *failure);

/* The memory that the memory benchmarks use. Initialize it to {0}. */
typedef struct {
    char *area; /* far larger than the caches */
    size_t area_bytes;
    double l3_bytes;     /* as the host reports it */
    size_t cached_bytes; /* a size that fits the L3, but not the L2 */
    size_t cursor;       /* the offset in the area that was touched longest ago */
    char *shared;
} test_memory_t;

/* `socket_l3` is the size of all L3 caches in a socket. Close it even after a failure. */
bool test_memory_open(test_memory_t *test_memory, const rig_t *rig, double l2, double l3,
                      double socket_l3, failure_t *failure);
void test_memory_close(test_memory_t *test_memory);

/* Faults, copies, bandwidth and refills. */
void probe_memory(const rig_t *rig, test_memory_t *test_memory, round_t *round);

/* A file like a WAL segment. It is unlinked at once, so it vanishes however the process ends. */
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
