/* A profile shows where a scenario's time goes, in more detail than a real server can report. */
#ifndef WALSIM_SIM_EXPLAIN_PROFILE_H
#define WALSIM_SIM_EXPLAIN_PROFILE_H

#include "sim/study/study.h"
#include "sim/trace/process_state.h"

/* Backends' time, in parts that add up to the whole. */
typedef enum {
    /* pg_stat_activity shows no wait event for these. */
    PART_WORK,
    PART_SPIN,
    PART_TRANSFER, /* waiting for shared cache lines */
    PART_REFILL,   /* reloading caches after a sleep or a move to another CPU */
    PART_FAULT,    /* includes waiting for the kernel's lock on the page */
    PART_SWITCH,   /* context switches, and waking others */
    PART_NO_CPU,   /* preempted */
    PART_OTHER_SLEEP,
    /*
     * Waiting on WALInsert in WaitXLogInsertionsToFinish, the scan of all insertion locks. The part
     * for that wait event counts only the backends that wait to insert.
     */
    PART_SCANNERS,
    PART_FIRST_WAIT, /* one for each wait event but WAIT_NONE */
    PART_COUNT = PART_FIRST_WAIT + WAIT_EVENT_COUNT - 1
} part_t;

static inline part_t part_of_wait(wait_event_t event)
{
    return (part_t)(PART_FIRST_WAIT + (int)event - 1);
}

/* What pg_stat_activity shows meanwhile. */
wait_event_t part_wait(part_t part);

/* Such as "spinning", "LWLock:WALWrite" or "LWLock:WALInsert (scanners)". */
label_t part_label(part_t part);

/* What the holder of an insertion lock was doing while somebody slept on that lock. */
typedef struct {
    /* Such as "preempted", or that the lock is free and its next holder not yet awake. */
    label_t doing;
    double share; /* of all such sleep */
} holder_t;

/* The cache lines that share one name. */
typedef struct {
    const char *name; /* such as "insertpos_lck" */
    int lines;        /* how many were passed between CPUs; 0 if that is not known */
    double transfers_per_txn;
    double stall_us_per_txn; /* of all processes, queueing included */
    double busy;             /* the share of the time that the busiest of them spent in transfer */
} hot_line_t;

typedef struct {
    double fraction;     /* 0.5, 0.9, 0.99, 0.999 */
    double milliseconds; /* NAN if too few transactions were seen from end to end */
} percentile_t;

enum {
    PROFILE_HOLDERS = 32,
    PROFILE_LINES = 32,
    PROFILE_PERCENTILES = 4,
};

typedef struct {
    double time[PART_COUNT];  /* shares of backends' time */
    double woken[PART_COUNT]; /* the part of `time` spent woken but waiting for a CPU */

    holder_t holders[PROFILE_HOLDERS]; /* the largest first; none if nobody waited */
    int holder_count;
    double locks_held; /* insertion locks, on average */

    hot_line_t lines[PROFILE_LINES]; /* the longest stall first */
    int line_count;

    percentile_t latency[PROFILE_PERCENTILES];

    double cpu_share[FUNCTION_COUNT]; /* of all processes' CPU time */
} profile_t;

/* Profiles the replications that a study with these options would run, or the first few of them. */
bool profile_make(const scenario_t *scenario, const study_options_t *options, profile_t *profile,
                  failure_t *failure);

#endif
