/*
 * The calls and lock acquisitions that the model counts, so that they can be compared with counts
 * from a real server. data/census/README.md defines each.
 */
#ifndef WALSIM_MODEL_ACCESS_H
#define WALSIM_MODEL_ACCESS_H

#include "model/wait_event.h"

#define CALLS(X)                                                                                   \
    X(FAST_PATH, "LockFastPath exclusive")                                                         \
    X(SNAPSHOT, "snapshot")                                                                        \
    X(HORIZON_SCAN, "horizon-scan")                                                                \
    X(IN_PROGRESS_SCAN, "in-progress-scan")                                                        \
    X(CLOG_LOOKUP, "clog-lookup")                                                                  \
    X(CLOG_READ, "clog-read")                                                                      \
    X(ROW_WAIT, "row-wait")                                                                        \
    X(RECHECK, "recheck")

/* The calls are followed by an exclusive and a shared acquisition for each wait event's LWLocks. */
typedef enum {
#define X(id, name) ACCESS_##id,
    CALLS(X)
#undef X
    ACCESS_FIRST_LOCK,
    ACCESS_COUNT = ACCESS_FIRST_LOCK + 2 * WAIT_EVENT_COUNT
} access_t;

static inline access_t access_of_lock(wait_event_t event, int shared)
{
    return (access_t)(ACCESS_FIRST_LOCK + 2 * (int)event + shared);
}

#endif
