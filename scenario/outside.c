/* Tables of the settings and wait events that the model lacks, and of waits' other names. */
#include "scenario/outside.h"

#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "base/words.h"
#include "scenario/quotes.h"

/* Other versions' names. Case is ignored, so IO:WALWrite and IO:WALSync need no entry. */
static const struct {
    const char *name;
    wait_event_t event;
} other_names[] = {
    {"wal_insert", WAIT_WAL_INSERT},
    {"WALInsertLock", WAIT_WAL_INSERT},
    {"WALInsertLocks", WAIT_WAL_INSERT},
    {"WALWriteLock", WAIT_WAL_WRITE},
    {"WALBufMappingLock", WAIT_WAL_BUF_MAPPING},
    {"ProcArrayLock", WAIT_PROC_ARRAY},
    {"XidGenLock", WAIT_XID_GEN},
    {"CLogControlLock", WAIT_XACT_SLRU},
    {"buffer_content", WAIT_BUFFER_CONTENT},
    {"buffer_mapping", WAIT_BUFFER_MAPPING},
    {"BufferExclusive", WAIT_BUFFER_CONTENT},
    {"BufferShareExclusive", WAIT_BUFFER_CONTENT},
    {"BufferShared", WAIT_BUFFER_CONTENT},
    {"SyncRepLock", WAIT_SYNC_REP},
    {"MultiXactOffsetSLRU", WAIT_MULTI_XACT},
    {"MultiXactMemberSLRU", WAIT_MULTI_XACT},
    {"MultiXactGenLock", WAIT_MULTI_XACT},
    {"SubtransControlLock", WAIT_SUBTRANS},
    {"CommitTsSLRU", WAIT_COMMIT_TS},
    {"CommitTsLock", WAIT_COMMIT_TS},
    {"CommitTsControlLock", WAIT_COMMIT_TS},
    {"lock_manager", WAIT_LOCK_MANAGER},
};

/* Without a type, WALWrite is the lock. */
wait_event_t wait_event_find(const char *type, const char *name)
{
    const bool is_io = strcasecmp(type, "IO") == 0 || strcmp(name, "WalWrite") == 0;

    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        if (strcasecmp(name, wait_event_name(event)) == 0 && !(event == WAIT_WAL_WRITE && is_io))
            return event;
    for (size_t i = 0; i < sizeof other_names / sizeof *other_names; i++)
        if (strcasecmp(name, other_names[i].name) == 0)
            return other_names[i].event;
    return WAIT_NONE;
}

const char *outside_setting(const char *name, const char *value)
{
    static const struct {
        const char *name;
        const char *values;
        const char *reason;
    } settings[] = {
        {"wal_sync_method", "open_datasync open_sync",
         "walsim models fdatasync; with this wal_sync_method every write costs a flush"},
        {"wal_segment_size",
         "1MB 2MB 4MB 8MB 32MB 64MB 128MB 256MB 512MB 1GB 1048576 2097152 4194304 8388608 "
         "33554432 67108864 134217728 268435456 536870912 1073741824",
         "walsim's WAL segments have 16MB, so it syncs and creates them more or less often than "
         "this server does"},
        {"wal_level", "logical minimal",
         "walsim's workloads have the records of wal_level = replica"},
        {"debug_io_direct", "wal",
         "walsim writes WAL through the kernel's cache, and models no direct I/O"},
    };
    int length = 0;
    const char *start = quotes_skip(value, &length);

    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        if (same_name(name, settings[i].name) &&
            words_find(settings[i].values, word_of(start, (size_t)length).text) >= 0)
            return settings[i].reason;
    return NULL;
}

const char *outside_wait(const char *event)
{
    if (words_find("DataFileRead DataFileWrite DataFilePrefetch BufferIO buffer_io AioIoCompletion",
                   event) >= 0)
        return "the data seem larger than memory, and walsim has no disk for data";
    if (words_find("VacuumDelay VacuumTruncate BufferPin BufferCleanup", event) >= 0)
        return "vacuum is at work, which walsim does not model";
    if (words_find("WALInitWrite WALInitSync", event) >= 0)
        return "segments are being created, which min_wal_size or wal_recycle = off simulates";
    return NULL;
}
