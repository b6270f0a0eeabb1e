/*
 * The functions to which a simulated CPU profile attributes time. As in `perf report
 * --no-children`, a function's time excludes that of its callees. Time in no function listed here
 * is attributed to the queries.
 */
#ifndef WALSIM_MODEL_FUNCTION_H
#define WALSIM_MODEL_FUNCTION_H

/*
 * PostgreSQL's name, and other symbols that count as it: what compilers inline into it or split
 * off, and other versions' names. A final * stands for any ending.
 */
/* clang-format off */
#define FUNCTIONS(X) \
    X(s_lock, "tas") \
    X(perform_spin_delay, "spin_delay finish_spin_delay") \
    X(LWLockAcquire, \
      "LWLockAttemptLock LWLockConditionalAcquire " \
      "LWLockAcquireOrWait BufferLockAcquire BufferLockAttempt") \
    X(LWLockRelease, \
      "LWLockReleaseInternal LWLockDisownInternal " \
      "LWLockWakeup BufferLockUnlock BufferLockProcessRelease") \
    X(LWLockReleaseClearVar, "") \
    X(LWLockUpdateVar, "") \
    X(LWLockWaitForVar, "LWLockConflictsWithVar") \
    X(LWLockWaitListLock, "") \
    X(LWLockQueueSelf, "BufferLockQueueSelf") \
    X(LWLockDequeueSelf, "BufferLockDequeueSelf") \
    X(XLogInsertRecord, \
      "ReserveXLogInsertLocation CopyXLogRecordToWAL WALInsertLockAcquire WALInsertLockRelease") \
    X(pg_comp_crc32c, "pg_comp_crc32c_*") \
    X(memcpy, "memmove __memcpy* __memmove*") \
    X(GetXLogBuffer, "") \
    X(AdvanceXLInsertBuffer, "") \
    X(WaitXLogInsertionsToFinish, "") \
    X(XLogFlush, "") \
    X(XLogWrite, "") \
    X(XLogSetAsyncXactLSN, "") \
    X(GetNewTransactionId, "") \
    X(GetSnapshotData, "GetSnapshotDataReuse") \
    X(ComputeXidHorizons, "") \
    X(TransactionIdIsInProgress, "") \
    X(ProcArrayEndTransaction, "ProcArrayEndTransactionInternal ProcArrayGroupClearXid") \
    X(TransactionIdSetPageStatus, \
      "TransactionIdSetPageStatusInternal TransactionIdSetStatusBit " \
      "TransactionGroupUpdateXidStatus SimpleLruReadPage") \
    X(TransactionIdGetStatus, "SimpleLruReadPage_ReadOnly") \
    X(PinBuffer, "") \
    X(UnpinBuffer, "UnpinBufferNoOwner") \
    X(MarkBufferDirty, "") \
    X(LockBufHdr, "BufferGetLSNAtomic WaitBufHdrUnlocked") \
    X(SyncRepWaitForLSN, "SyncRepQueueInsert") \
    X(pgss_store, "")
/* clang-format on */

typedef enum {
    FUNCTION_QUERIES,
    FUNCTION_KERNEL,
    FUNCTION_CLIENTS,
#define X(name, others) FUNCTION_##name,
    FUNCTIONS(X)
#undef X
    FUNCTION_COUNT,
    FUNCTION_FIRST_NAMED = FUNCTION_CLIENTS + 1
} function_t;

static inline const char *function_name(function_t function)
{
    static const char *const names[FUNCTION_COUNT] = {"queries", "kernel", "clients",
#define X(name, others) #name,
                                                      FUNCTIONS(X)
#undef X
    };
    return names[function];
}

#endif
