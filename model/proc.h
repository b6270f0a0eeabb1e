/* A server process: what others can see of it (PGPROC), and what it keeps to itself. */
#ifndef WALSIM_MODEL_PROC_H
#define WALSIM_MODEL_PROC_H

#include "model/access.h"
#include "model/config.h"
#include "model/latency.h"
#include "model/observer.h"
#include "model/unlocked.h"

typedef uint32_t xid_t; /* a transaction ID; 0 is none */
typedef struct server server_t;
typedef struct lwlock lwlock_t;
typedef struct pgproc pgproc_t;
typedef struct xlog_ctl xlog_ctl_t;

typedef enum {
    LW_EXCLUSIVE,
    LW_SHARED,
    LW_WAIT_UNTIL_FREE
} lwlock_mode_t;

typedef uint64_t lock_tag_t; /* what a heavyweight lock is on, which decides its partition */

enum {
    MOST_SHARED_ROWS = 8 /* shared row locks that others can see; earlier ones are forgotten */
};

/* Each group of fields lies on its own cache line, as in the real PGPROC. */
struct pgproc {
    /* The place in an LWLock's wait list, guarded by that lock's wait-list bit. */
    _Alignas(CACHE_LINE_SIZE) pgproc_t *lw_next;
    pgproc_t *lw_previous;
    bool lw_queued;
    lwlock_mode_t lw_mode;
    pgproc_t *next_sleeper; /* on a condition variable, guarded by its mutex */
    task_t *task;
    int number;

    /* The open transaction. */
    _Alignas(CACHE_LINE_SIZE) xid_t xid;
    xid_t xmin; /* of its snapshot, if it has one */
    /* The heavyweight lock on its ID, guarded by that ID's LockMgr partition. */
    xid_t locked_xid;
    pgproc_t *first_xid_waiter;
    pgproc_t *next_xid_waiter;
    const pgproc_t *waits_for;

    /* The last ID that it took, which also stands for the list of its subtransactions. */
    _Alignas(CACHE_LINE_SIZE) xid_t subxids;

    /* The next member of a group update, as its number plus one. */
    _Alignas(CACHE_LINE_SIZE) uint64_t group_next;

    /* The place in the queue for the standbys, guarded by SyncRepLock. */
    _Alignas(CACHE_LINE_SIZE) lsn_t wait_lsn;
    pgproc_t *sync_next;
    pgproc_t *sync_previous;

    /* Its request for a tuple lock or an extension lock, guarded by that lock's partition. */
    _Alignas(CACHE_LINE_SIZE) lock_tag_t requested;
    pgproc_t *next_request;

    /* Stands for the multixacts of which it is a member. 0 is no row. */
    _Alignas(CACHE_LINE_SIZE) uint64_t shared_rows[MOST_SHARED_ROWS];
};

/* pg_stat_wal, and how far the process has come. */
typedef struct {
    double transactions; /* with the finished part of the present one */
    double wal_records;  /* likewise */
    double wal_bytes;
    double image_bytes; /* of those */
    double finished;    /* transactions that were seen from end to end */
    double latency;     /* the total picoseconds of the transactions that have ended */
    double unasked;     /* picoseconds in which the rate offers no work, up to `due` */
    picos_t due;        /* when the latest transaction is due, which may be in the future */
    uint64_t round_trips;
    uint64_t wal_buffers_full;
    uint64_t stalls; /* times that it held all the insertion locks */
    picos_t stall_time;
    uint64_t accesses[ACCESS_COUNT];
} proc_counters_t;

typedef struct {
    double key;    /* of the row used last: where it lies in the table, from 0 to 1 */
    uint64_t page; /* the one used last */
    double heat;   /* how much more often than the table's other pages that one is used */
    bool page_changed;
    uint64_t pages_changed;
} table_use_t;

/* Private to its process. On real threads it must not share a cache line with the next one. */
typedef struct {
    _Alignas(PADDED_SIZE) task_t *task;
    server_t *server;
    const server_config_t *config;
    xlog_ctl_t *xlog;
    pgproc_t *shared;
    observer_t observer;
    int number;

    int spins_per_delay;
    struct insertion_lock *held_insertion_lock;
    int insertion_lock;   /* the one to try next */
    int insertion_stride; /* between conditional attempts */
    uint64_t cached_page; /* the WAL page used last */
    lsn_t write_result;   /* the private copy of LogwrtResult */
    lsn_t flush_result;
    lsn_t last_record_end; /* XactLastRecEnd; 0 until the transaction writes WAL */
    uint64_t snapshot_completions;
    xid_t recent_xmin;   /* RecentXmin: all below it had ended at the last snapshot */
    xid_t maybe_needed;  /* no snapshot needs what a transaction below this one replaced */
    xid_t horizons_xmin; /* recent_xmin, when that was worked out */
    xid_t cached_status; /* the transaction that was last looked up in the CLOG */
    bool is_multi_xact_member;
    int rows_shared;     /* by the open transaction */
    int subtransactions; /* likewise */
    bool is_in_statement;
    uint32_t locked_to_read; /* a bit for each declared table, until the commit */
    uint32_t locked_to_write;
    task_t *client;       /* NULL if it is on another machine */
    int relations_locked; /* by the open transaction */
    picos_t stalling_since;
    picos_t start_up_paid_at;

    bool has_flushed;  /* it has flushed, and not yet woken the walsenders */
    double step_share; /* the part of a transaction that the present step has yet to count */
    proc_counters_t counters;

    /* For diagnosing why the process is not running. The protocol never reads these. */
    const lwlock_t *sleeps_on;
    bool ring_full;

    table_use_t tables[WORKLOAD_MAX_TABLES];
    uint32_t latencies[LATENCY_CLASSES];
} proc_t;

/*
 * Counts `part` of what is left of the present step as done, so that a long step counts as it goes.
 */
static inline void proc_progress(proc_t *proc, double part)
{
    proc->counters.transactions += part * proc->step_share;
    proc->step_share -= part * proc->step_share;
}

static inline void proc_note(const proc_t *proc, note_kind_t kind, const void *lock, uint64_t from,
                             uint64_t to)
{
    if (proc->observer.note != NULL) {
        const note_t note = {kind, proc->number, machine_now(proc->task), lock, from, to};
        proc->observer.note(proc->observer.context, &note);
    }
}

/* PGSemaphoreLock, by a process that has joined some queue. */
static inline void proc_semaphore_lock(const proc_t *proc, wait_event_t event)
{
    machine_semaphore_wait(proc->task, event);
    proc_note(proc, NOTE_RESUMED, NULL, 0, 0);
}

#endif
