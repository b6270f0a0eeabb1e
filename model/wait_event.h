/* The wait events that pg_stat_activity shows, with version 18's names where it has them. */
#ifndef WALSIM_MODEL_WAIT_EVENT_H
#define WALSIM_MODEL_WAIT_EVENT_H

/* The identifier, PostgreSQL's type and name, and the column of the results. */
#define WAIT_EVENTS(X)                                                                             \
    X(WAL_INSERT, "LWLock", "WALInsert", "wait_wal_insert")                                        \
    X(WAL_BUF_MAPPING, "LWLock", "WALBufMapping", "wait_wal_buf_mapping")                          \
    X(WAL_WRITE, "LWLock", "WALWrite", "wait_wal_write")                                           \
    X(LOCK_MANAGER, "LWLock", "LockManager", "wait_lock_manager")                                  \
    X(BUFFER_MAPPING, "LWLock", "BufferMapping", "wait_buffer_mapping")                            \
    X(BUFFER_CONTENT, "LWLock", "BufferContent", "wait_buffer_content")                            \
    X(XID_GEN, "LWLock", "XidGen", "wait_xid_gen")                                                 \
    X(PROC_ARRAY, "LWLock", "ProcArray", "wait_proc_array")                                        \
    X(XACT_SLRU, "LWLock", "XactSLRU", "wait_xact_slru")                                           \
    X(PROC_ARRAY_GROUP, "IPC", "ProcarrayGroupUpdate", "wait_proc_array_group_update")             \
    X(XACT_GROUP, "IPC", "XactGroupUpdate", "wait_xact_group_update")                              \
    X(TRANSACTION_ID, "Lock", "transactionid", "wait_transaction_id")                              \
    X(EXTEND, "Lock", "extend", "wait_extend")                                                     \
    X(IO_WAL_WRITE, "IO", "WalWrite", "wait_io_wal_write")                                         \
    X(IO_WAL_SYNC, "IO", "WalSync", "wait_io_wal_sync")                                            \
    X(SPIN_DELAY, "Timeout", "SpinDelay", "wait_spin_delay")                                       \
    X(CLIENT_READ, "Client", "ClientRead", "wait_client_read")                                     \
    X(TUPLE, "Lock", "tuple", "wait_tuple")                                                        \
    X(SYNC_REP, "IPC", "SyncRep", "wait_sync_rep")                                                 \
    X(MULTI_XACT, "LWLock", "MultiXactGen", "wait_multi_xact")                                     \
    X(SUBTRANS, "LWLock", "SubtransSLRU", "wait_subtrans")                                         \
    X(COMMIT_TS, "LWLock", "CommitTs", "wait_commit_ts")                                           \
    X(STATEMENTS, "LWLock", "pg_stat_statements", "wait_pg_stat_statements")                       \
    X(COMMIT_DELAY, "Timeout", "CommitDelay", "wait_commit_delay")                                 \
    X(WAL_BUFFER_INIT, "IPC", "WalBufferInit", "wait_wal_buffer_init")

typedef enum {
    WAIT_NONE,
#define X(id, type, name, column) WAIT_##id,
    WAIT_EVENTS(X)
#undef X
    WAIT_EVENT_COUNT
} wait_event_t;

/* Such as "LWLock", "WALInsert" and "LWLock:WALInsert". All are empty for WAIT_NONE. */
const char *wait_event_type(wait_event_t event);
const char *wait_event_name(wait_event_t event);
const char *wait_event_label(wait_event_t event);

#endif
