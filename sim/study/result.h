/* What a study finds out about one scenario. */
#ifndef WALSIM_SIM_STUDY_RESULT_H
#define WALSIM_SIM_STUDY_RESULT_H

#include <stdbool.h>

#include "base/notes.h"
#include "model/access.h"
#include "scenario/scenario.h"

/* The figures that a simulation measures, each a column of the results. */
typedef enum {
    METRIC_TPS,
    METRIC_WAL_RECORDS_PER_TXN,
    METRIC_WAL_BYTES_PER_TXN,
    METRIC_WAL_BUFFERS_FULL_PER_TXN,
    METRIC_SWITCHES_PER_TXN,
    METRIC_CPU_BUSY,
    METRIC_SCAN_US_PER_TXN,
    METRIC_SCAN_READ_US_PER_TXN,
    METRIC_LATENCY_MS,
    METRIC_WAL_MB_PER_S,
    METRIC_DATA_MB_PER_S,  /* NAN unless the workload has `rows` of `row_bytes` */
    METRIC_STALL_US,       /* of one hold of all the insertion locks; NAN if there was none */
    METRIC_LATENCY_P99_MS, /* NAN if too few transactions were seen from end to end */
    METRIC_FIRST_WAIT,     /* one share of backends for each wait event but WAIT_NONE */
    METRIC_COUNT = METRIC_FIRST_WAIT + WAIT_EVENT_COUNT - 1
} metric_t;

static inline metric_t metric_of_wait(wait_event_t event)
{
    return (metric_t)(METRIC_FIRST_WAIT + (int)event - 1);
}

static inline bool metric_is_share(metric_t metric)
{
    return metric == METRIC_CPU_BUSY || metric >= METRIC_FIRST_WAIT;
}

/* The column's name, such as "wait_wal_insert". */
const char *metric_name(metric_t metric);
const char *metric_meaning(metric_t metric);

/* What can limit throughput. */
typedef enum {
    CAUSE_CPU,
    CAUSE_CLIENTS,
    CAUSE_INSERTION_LOCKS,
    CAUSE_RESERVATION,
    CAUSE_INSERTION_SCAN,
    CAUSE_WAL_BUFFERS,
    CAUSE_WAL_BUFFER_MAPPING,
    CAUSE_WAL_WRITE,
    CAUSE_FLUSH,
    CAUSE_XID_GENERATION,
    CAUSE_PROC_ARRAY,
    CAUSE_CLOG,
    CAUSE_LOCK_MANAGER,
    CAUSE_PAGE_LOCKS,
    CAUSE_ROW_LOCKS,
    CAUSE_EXTENSION,
    CAUSE_BUFFER_MAPPING,
    CAUSE_ALL_LOCKS,
    CAUSE_PAGE_FAULTS,
    CAUSE_NEW_SEGMENTS,
    CAUSE_REPLICATION,
    CAUSE_STATISTICS,
    CAUSE_SHARED_COUNTER,
    CAUSE_CPU_LIMIT,
    CAUSE_RATE,
    CAUSE_NOT_MODELLED, /* a measured wait event that the model lacks */
    CAUSE_UNKNOWN,      /* the run was too short to tell */
    CAUSE_COUNT
} cause_t;

/* The `bottleneck` column's word, such as "wal-buffers". */
const char *cause_name(cause_t cause);

/* A noun phrase that completes "the limit is ...". */
const char *cause_phrase(cause_t cause);

/* Reasons not to trust a result, as bits. */
typedef enum {
    WARNING_ONE_REPLICATION = 1 << 0, /* so the interval is a rough one */
    WARNING_TOO_SHORT = 1 << 1,       /* the duration ended before the system had warmed up */
    WARNING_IMPRECISE = 1 << 2,  /* the replications ran out before the precision was reached */
    WARNING_OVERLOADED = 1 << 3, /* the server falls ever further behind the rate */
    WARNING_LAST = WARNING_OVERLOADED
} result_warning_t;

/* What a result is based on, from the most reliable to the least. See sim/stats/basis.h. */
typedef enum {
    BASIS_FIT,
    BASIS_EXTRAPOLATED,
    BASIS_PRESETS,
    BASIS_POOR_FIT
} basis_t;

/*
 * A scope is the part of the backends' time that a setting can affect. Each includes the one before
 * it.
 */
typedef enum {
    SCOPE_INSERTION, /* inserting records into the WAL buffers, or waiting to do so */
    SCOPE_WAL,       /* writing, flushing and replicating them as well */
    SCOPE_ALL,
    SCOPE_COUNT
} scope_t;

typedef struct {
    double metric[METRIC_COUNT];   /* over all replications */
    double accesses[ACCESS_COUNT]; /* by the backends, for each transaction */
    double tps_low;                /* the 95% interval */
    double tps_high;
    double noise;       /* the variance of log TPS that is due to simulation noise */
    double lag;         /* the share of their time by which the clients fell behind a rate */
    double image_share; /* of the WAL's bytes, in full-page images */
    double
        headroom; /* the capacity over the load, under a rate or for an observed server; or NAN */
    double time_share[SCOPE_COUNT];
    cause_t bottleneck;
    cause_t behind_locks; /* the bottleneck to report if more insertion locks do not help */
    basis_t basis;
    int replications;
    double simulated_seconds; /* over all replications, warm-up included */
    double measured_seconds;  /* the same without it */
    unsigned warning_flags;   /* result_warning_t bits */
} result_t;

/*
 * If the rate exceeds the capacity, the backlog grows linearly through the real run, which is far
 * longer than the simulation. Adds that backlog to the latencies.
 */
void metrics_add_backlog(double metric[METRIC_COUNT], const scenario_t *scenario);

/* The logarithm of TPS, finite even if nothing committed. */
double log_tps(double tps);

/* Adds a note for each warning flag in the results, naming the scenarios that have it. */
void results_warn(const scenario_t *scenarios, const result_t *results, size_t count,
                  notes_t *notes);

#endif
