/*
 * The part of the protocol that a process is in. PostgreSQL has no such report; it is what a
 * profiler would show. Waiting for a lock belongs to the part that wants the lock.
 */
#ifndef WALSIM_MODEL_ACTIVITY_H
#define WALSIM_MODEL_ACTIVITY_H

typedef enum {
    ACTIVITY_QUERY,     /* useful work: everything that is not named below */
    ACTIVITY_INSERT,    /* getting, holding and releasing an insertion lock */
    ACTIVITY_RESERVE,   /* ReserveXLogInsertLocation */
    ACTIVITY_PAGE_INIT, /* AdvanceXLInsertBuffer */
    ACTIVITY_SCAN,      /* WaitXLogInsertionsToFinish */
    ACTIVITY_SCAN_READ, /* its first look at each lock */
    ACTIVITY_WRITE,     /* XLogFlush, XLogWrite and requests for them */
    ACTIVITY_SYNC,      /* fdatasync and commit_delay */
    ACTIVITY_XID,       /* GetNewTransactionId */
    ACTIVITY_PROC_ARRAY,
    ACTIVITY_CLOG,
    ACTIVITY_LOCK_MANAGER,
    ACTIVITY_PAGE,           /* locking a data page, and letting it go */
    ACTIVITY_ROW_WAIT,       /* waiting for the transaction that locked a row */
    ACTIVITY_EXTEND,         /* adding pages to a table or an index */
    ACTIVITY_BUFFER_MAPPING, /* finding a data page's buffer, or giving it one */
    ACTIVITY_ALL_LOCKS,      /* a checkpoint or a WAL switch */
    ACTIVITY_NEW_SEGMENT,    /* XLogFileInit */
    ACTIVITY_REPLICATION,    /* SyncRepWaitForLSN, and all of a walsender */
    ACTIVITY_STATISTICS,     /* pg_stat_statements */
    ACTIVITY_MICROBENCHMARK, /* atomic-add and spin-lock */
    ACTIVITY_COUNT
} activity_t;

#endif
