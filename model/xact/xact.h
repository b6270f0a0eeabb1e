/* What a write transaction shares besides the WAL, and the calls that use it. */
#ifndef WALSIM_MODEL_XACT_XACT_H
#define WALSIM_MODEL_XACT_XACT_H

#include "model/lock/lwlock.h"

enum {
    XIDS_PER_CLOG_PAGE = 32768,
    XIDS_PER_CLOG_BYTE = 4,
    XIDS_PER_CLOG_LSN = 32,
    CLOG_BANK_SIZE = 16,  /* buffers, from version 17 */
    CLOG_MAX_BANKS = 64,  /* more would not make contention rarer */
    CLOG_SLOT_LINES = 32, /* that describe the buffers of a bank, at most */
    OLD_CLOG_LINES = 64,
    DEADLOCK = -1,
    FIRST_XID = 1 << 30, /* leaves room for the old transactions that rows remember */
};

/* A lock, and the list of those who found it busy and left their update to a leader. */
typedef struct {
    lwlock_t *lock;
    shared_word_t *first; /* a process number plus one */
    wait_event_t event;
} group_update_t;

/* Stands for data that the model does not keep, where only its cache line matters. */
typedef struct {
    _Alignas(CACHE_LINE_SIZE) char byte;
} cache_line_t;

/* Some of the CLOG's buffers, and their lock. */
typedef struct {
    _Alignas(PADDED_SIZE) lwlock_t lock;
    _Alignas(PADDED_SIZE) cache_line_t clock; /* cur_lru_count */
    xid_t newest_page;                        /* the one whose count is that */
    cache_line_t page_numbers[CLOG_SLOT_LINES];
    cache_line_t states[CLOG_SLOT_LINES];
    cache_line_t buffer_locks[CLOG_SLOT_LINES];
    cache_line_t last_uses[CLOG_SLOT_LINES]; /* page_lru_count */
} clog_bank_t;

/* A partition of the heavyweight lock table. */
typedef struct {
    _Alignas(PADDED_SIZE) lwlock_t lock;
    _Alignas(CACHE_LINE_SIZE) char lock_entry;   /* stands for a LOCK and its bucket */
    _Alignas(CACHE_LINE_SIZE) char holder_entry; /* and this for a PROCLOCK and its bucket */
    pgproc_t *first_request; /* for its tuple and extension locks, in the order of arrival */
} lock_partition_t;

/* The page in use of pg_subtrans or pg_multixact, and the lock of its bank. */
typedef struct {
    _Alignas(PADDED_SIZE) lwlock_t lock;
    cache_line_t page;
} slru_t;

/* The LOCK of a relation. All transactions lock the same relations, in the same order. */
typedef struct {
    _Alignas(CACHE_LINE_SIZE) char lock_entry;
} relation_lock_t;

/* What follows from that order. It never changes. */
typedef struct {
    bool fast_path;        /* its group still has a free slot when its turn comes */
    bool opens_partition;  /* no earlier relation is in its partition of the shared table */
    int next_in_partition; /* the next one that is, or one past the last */
} relation_place_t;

typedef struct {
    relation_lock_t *locks;
    relation_place_t *places;
} relation_locks_t;

typedef struct {
    lwlock_padded_t xid_gen;
    lwlock_padded_t proc_array;
    slru_t multi_xact_gen; /* its page is the next multixact's number */
    slru_t multi_xact_offsets;
    slru_t multi_xact_members;
    slru_t subtrans;
    slru_t commit_ts;
    slru_t last_commit;                             /* CommitTsLock, and commitTsShared */
    _Alignas(PADDED_SIZE) shared_word_t overflowed; /* transactions with too many subtransactions */
    clog_bank_t clog_banks[CLOG_MAX_BANKS];         /* the first has the page in use */

    /* PROC_HDR: the heads of both groups' lists are on one cache line. */
    _Alignas(PADDED_SIZE) shared_word_t proc_array_group;
    shared_word_t clog_group;

    /* TransamVariables: one cache line, under two locks. */
    _Alignas(PADDED_SIZE) xid_t next_xid;
    uint64_t completions;
    xid_t latest_completed;
    xid_t oldest_running; /* not PostgreSQL's: saves the simulation a search for each snapshot */

    /* The CLOG page in use, and the LSNs that asynchronous commits keep for it. */
    _Alignas(PADDED_SIZE) char clog_page[XIDS_PER_CLOG_PAGE / XIDS_PER_CLOG_BYTE];
    lsn_t clog_lsns[XIDS_PER_CLOG_PAGE / XIDS_PER_CLOG_LSN];
    _Alignas(PADDED_SIZE) bool clog_dirty;
    cache_line_t old_clog_lines[OLD_CLOG_LINES]; /* stand for those of all other pages */
    _Alignas(PADDED_SIZE) xid_t clog_phase;      /* where FIRST_XID lies in its page */

    _Alignas(PADDED_SIZE) shared_word_t next_victim_buffer; /* the clock sweep's hand */

    _Alignas(PADDED_SIZE) xid_t running_xids[]; /* ProcGlobal->xids: one for each backend */
} xact_ctl_t;

/* transaction.c */
void xact_assign_xid(proc_t *proc);
void xact_begin_subtransaction(proc_t *proc);
void xact_commit(proc_t *proc);

/* subtrans.c */
void subtrans_set_parent(proc_t *proc);
/* What a snapshot needs in order to judge a recent transaction, besides its own list. */
void subtrans_check_visibility(proc_t *proc, xid_t xid);
void subtrans_end_transaction(proc_t *proc);
/* One hold of a small cache's lock, to read its page or to change it. */
void slru_visit(proc_t *proc, slru_t *slru, lwlock_mode_t mode);

/* multi_xact.c */
void multi_xact_set_oldest_member(proc_t *proc);
/* Joins the `others` who have a row locked. */
void multi_xact_expand(proc_t *proc, int others);

/* proc_array.c */
void get_snapshot_data(proc_t *proc);
void snapshot_release(proc_t *proc);
/* Changes a process's list of subtransactions, and its entry in subxidStates. */
void subxids_advertise(proc_t *proc, pgproc_t *owner, bool has_any);
void proc_array_end_transaction(proc_t *proc);
void transaction_id_is_in_progress(proc_t *proc);
/* Whether no snapshot can still need a version that `xid` replaced. */
bool xid_is_removable(proc_t *proc, xid_t xid);
bool minimum_active_backends(proc_t *proc, int minimum);

/* clog.c */
void clog_extend(proc_t *proc, xid_t xid);
void clog_set_committed(proc_t *proc);
/* The status of a transaction that has ended, whose page is not cached with some chance. */
void clog_look_up(proc_t *proc, xid_t xid, double miss_share);

static inline int clog_bank_size(const server_config_t *config)
{
    return config->version >= 17 && config->clog_buffers > CLOG_BANK_SIZE ? CLOG_BANK_SIZE
                                                                          : config->clog_buffers;
}

/*
 * group_update.c: applies `update` to this process under the group's lock, or has a leader do so.
 */
void group_update(proc_t *proc, const group_update_t *group,
                  void (*update)(proc_t *leader, pgproc_t *member));

/* lock_table.c: locks the partition of a heavyweight lock, and finds or makes its entries. */
lock_partition_t *lock_table_enter(proc_t *proc, lock_tag_t tag);
void lock_table_leave(proc_t *proc, lock_partition_t *partition);
int lock_table_partition_of(const server_config_t *config, lock_tag_t tag);
/* With the partition locked: one more lock's entries. */
void lock_table_visit(proc_t *proc, lock_partition_t *partition, const char *lock_entry);
/* An exclusive lock. Returns how many processes were ahead, or DEADLOCK without the lock. */
int heavy_lock_acquire(proc_t *proc, lock_tag_t tag, wait_event_t event);
void heavy_lock_release(proc_t *proc);
void proc_sleep(proc_t *proc, wait_event_t event);
void proc_wakeup(proc_t *proc, pgproc_t *waiter);
/*
 * Declares that this process waits for another. Returns true instead if that would close a cycle.
 */
bool would_deadlock(const proc_t *proc, const pgproc_t *holder);

/* relation_lock.c: weak locks on the next `count` relations, and LockReleaseAll's part in them. */
bool relation_locks_initialize(const relation_locks_t *relations, const server_config_t *config);
void relation_locks_acquire(proc_t *proc, int count);
/* A statement's lock on a declared table, index or sequence, unless the transaction has it. */
void relation_lock_for(proc_t *proc, int table, bool to_write);
/* One hold of the backend's own fpInfoLock. */
void fast_path_visit(proc_t *proc);
void relation_locks_release_all(proc_t *proc);

/* xid_lock.c: the heavyweight lock that a transaction holds on its own ID. */
void xid_lock_acquire(proc_t *proc);
void xid_lock_release(proc_t *proc);
/* Waits for `xid` to end. Returns false instead if that would be a deadlock. */
bool xid_lock_wait(proc_t *proc, pgproc_t *holder, xid_t xid);

#endif
