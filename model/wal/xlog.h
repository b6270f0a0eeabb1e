/*
 * The WAL's shared state (XLogCtlData), and the calls that make up its protocol (xlog.c).
 *
 * Three positions advance through the WAL, with Insert >= Write >= Flush. Space is reserved at
 * Insert, under a spinlock. Records are copied into the WAL buffers, which form a ring of pages and
 * are called "the ring" here. Many copies run at once, each under one of the insertion locks. One
 * process at a time writes the ring out, under WALWriteLock. It must first make sure that every
 * copy below its target has finished, by checking all the insertion locks, which we call "the
 * scan".
 */
#ifndef WALSIM_MODEL_WAL_XLOG_H
#define WALSIM_MODEL_WAL_XLOG_H

#include "model/lock/condition_variable.h"
#include "model/lock/latch.h"
#include "model/lock/lwlock.h"
#include "model/lock/spinlock.h"
#include "model/wal/position.h"

/* WALInsertLockPadded */
typedef struct insertion_lock {
    _Alignas(PADDED_SIZE) lwlock_t lock;
    shared_word_t inserting_at; /* the holder has copied all below this; 0 if it has not said */
    shared_word_t last_important_at;
    lsn_t record_start; /* not PostgreSQL's: what an ideal scan knows; 0 before the reservation */
} insertion_lock_t;

/*
 * Fields share cache lines here exactly where they do in PostgreSQL. Every insertion reads the
 * lines of `redo` and `timeline`, which page crossings and flushes keep writing. That false sharing
 * is part of the cost of an insertion.
 */
struct xlog_ctl {
    /* Not part of XLogCtlData. */
    lwlock_padded_t buffer_mapping; /* WALBufMappingLock */
    lwlock_padded_t write;          /* WALWriteLock */
    latch_t wal_writer_latch;
    latch_t checkpointer_latch;
    lsn_t first_written; /* where the simulation began */
    insertion_lock_t *insertion_locks;
    shared_word_t *prev_links;
    uint64_t prev_link_count; /* a power of two */
    _Alignas(CACHE_LINE_SIZE) lsn_t
        next_checkpoint; /* where max_wal_size forces one, under WALWriteLock */

    _Alignas(PADDED_SIZE) spinlock_t insertpos_lck;
    shared_word_t current_position; /* CurrBytePos */
    shared_word_t previous_position;

    _Alignas(PADDED_SIZE) lsn_t redo; /* with the full-page flags */
    lsn_t write_request;              /* LogwrtRqst.Write, under info_lck */

    _Alignas(CACHE_LINE_SIZE) lsn_t flush_request; /* under info_lck */
    lsn_t async_commit;                            /* asyncXactLSN, under info_lck */

    _Alignas(CACHE_LINE_SIZE) shared_word_t insert_result; /* from version 17 */
    shared_word_t write_result;
    shared_word_t flush_result;
    shared_word_t initialized_up_to;   /* under WALBufMappingLock, if that is used */
    shared_word_t initialize_reserved; /* if not: the pages below this have been claimed */
    condition_variable_t initialized_more;
    uint32_t timeline;

    _Alignas(CACHE_LINE_SIZE) bool wal_writer_sleeping; /* under info_lck */

    _Alignas(PADDED_SIZE) spinlock_t info_lck;
    shared_word_t xlblocks[]; /* the end LSN of the page in each slot of the ring */
};

/* insert.c: XLogInsert, for a record of `size` bytes. Returns its end. */
lsn_t xlog_insert(proc_t *proc, uint64_t size);
/* The same under all the locks, which the caller holds. It reserves `space`, and skips the rest. */
lsn_t xlog_insert_header_only(proc_t *proc, uint64_t space);

/* full_page.c: the bytes of page image that go with a change to a table, which may be NO_TABLE. */
uint64_t full_page_image_size(proc_t *proc, int table);

/* reserve.c: ReserveXLogInsertLocation, and how far reservations have come. */
byte_position_t xlog_reserve(proc_t *proc, uint64_t size, byte_position_t *previous);
lsn_t xlog_reserved_up_to(proc_t *proc);

/* prev_link.c: publishes a reservation's link, and returns the start of the one before it. */
byte_position_t prev_link_exchange(proc_t *proc, byte_position_t start, byte_position_t end);
uint64_t prev_link_slot_count(const server_config_t *config);
void prev_link_initialize(xlog_ctl_t *xlog, const server_config_t *config);

/* all_locks.c: WALInsertLockAcquireExclusive, its release, and RequestXLogSwitch. */
void insertion_locks_acquire_all(proc_t *proc);
void insertion_locks_release_all(proc_t *proc);
void xlog_switch(proc_t *proc);

/* insertion_locks.c */
void insertion_lock_choose_first(proc_t *proc);
void insertion_lock_acquire(proc_t *proc);
void insertion_lock_advertise(proc_t *proc, lsn_t lsn);
void insertion_lock_release(proc_t *proc, lsn_t record_start);
/* Returns an LSN, `upto` or beyond, below which everything is in the ring. */
lsn_t wait_xlog_insertions_to_finish(proc_t *proc, lsn_t upto);

/* ring.c: GetXLogBuffer, and the WAL writer's use of AdvanceXLInsertBuffer. */
void xlog_get_buffer_ahead(proc_t *proc, lsn_t lsn, lsn_t copied_up_to);
void xlog_initialize_written_slots(proc_t *proc);

static inline void xlog_get_buffer(proc_t *proc, lsn_t lsn)
{
    xlog_get_buffer_ahead(proc, lsn, lsn);
}

static inline shared_word_t *xlblocks_entry(const proc_t *proc, lsn_t lsn)
{
    return &proc->xlog->xlblocks[page_of(lsn) % proc->config->ring_pages];
}

/* results.c: the requests for writing, and the private copies of its results. */
void xlog_refresh(proc_t *proc);
void xlog_release_info_and_refresh(proc_t *proc);
void xlog_request_write(proc_t *proc, lsn_t lsn);
void xlog_publish_results(proc_t *proc);

/* write.c: XLogWrite. The caller holds WALWriteLock, and knows that the copies have finished. */
typedef struct {
    lsn_t write;
    lsn_t flush;   /* 0: none is asked for */
    bool flexible; /* it may stop after one system call */
} write_request_t;
void xlog_write(proc_t *proc, write_request_t request);

/* segment.c: XLogFileInit, before the first write to a segment. */
void xlog_file_init(proc_t *proc);
/* Whether flushing what has been written gives a sparse segment new blocks. */
bool xlog_flush_allocates(proc_t *proc);

/* flush.c: XLogFlush and XLogSetAsyncXactLSN. */
void xlog_flush(proc_t *proc, lsn_t lsn);
void xlog_set_async_commit(proc_t *proc, lsn_t lsn);

/* wal_writer.c: WalWriterMain, given its proc_t. */
void wal_writer_main(void *argument);

/* checkpointer.c: CheckpointerMain, given its proc_t, and XLogWrite's call at a segment's end. */
void checkpointer_main(void *argument);
void checkpoint_if_needed(proc_t *proc);

#endif
