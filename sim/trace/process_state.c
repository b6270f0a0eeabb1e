/* Classifies a process's state for timelines, and describes it in words. */
#include "sim/trace/process_state.h"

#include <stdio.h>

static timeline_kind_t kind_of_wait(process_state_t doing)
{
    switch (doing.wait) {
    case WAIT_NONE: /* commit_delay, or a process with nothing to do */
        return doing.activity == ACTIVITY_SYNC ? TIMELINE_SYNC : TIMELINE_IDLE;
    case WAIT_CLIENT_READ:
        return TIMELINE_IDLE;
    case WAIT_WAL_INSERT:
        return doing.activity == ACTIVITY_SCAN ? TIMELINE_WAIT_SCAN : TIMELINE_WAIT_LOCK;
    case WAIT_WAL_BUF_MAPPING:
        return TIMELINE_WAIT_MAPPING;
    case WAIT_WAL_WRITE:
        return TIMELINE_WAIT_WRITE;
    case WAIT_PROC_ARRAY:
    case WAIT_PROC_ARRAY_GROUP:
        return TIMELINE_WAIT_PROC_ARRAY;
    case WAIT_TRANSACTION_ID:
    case WAIT_TUPLE:
        return TIMELINE_WAIT_ROW;
    case WAIT_IO_WAL_WRITE:
        return TIMELINE_WRITE;
    case WAIT_IO_WAL_SYNC:
        return TIMELINE_SYNC;
    case WAIT_SPIN_DELAY:
        return TIMELINE_SPIN;
    default:
        return TIMELINE_WAIT_OTHER;
    }
}

static timeline_kind_t kind_of_activity(activity_t activity)
{
    switch (activity) {
    case ACTIVITY_INSERT:
    case ACTIVITY_RESERVE:
        return TIMELINE_INSERT;
    case ACTIVITY_PAGE_INIT:
        return TIMELINE_ZERO;
    case ACTIVITY_SCAN:
    case ACTIVITY_SCAN_READ:
        return TIMELINE_SCAN;
    case ACTIVITY_WRITE:
    case ACTIVITY_SYNC:
    case ACTIVITY_NEW_SEGMENT:
        return TIMELINE_WRITE;
    default:
        return TIMELINE_WORK;
    }
}

/*
 * Whether it is acquiring an insertion lock, or has released one and is waking the next waiter.
 * Another process may hold the lock meanwhile.
 */
static bool is_at_the_lock(process_state_t doing)
{
    return doing.activity == ACTIVITY_INSERT && !doing.inserting;
}

timeline_kind_t timeline_kind_of(process_state_t doing)
{
    if (doing.detour == DETOUR_FAULT)
        return TIMELINE_FAULT;
    if (doing.state == TASK_RUNNABLE)
        return TIMELINE_NO_CPU;
    if (doing.detour == DETOUR_SPIN)
        return TIMELINE_SPIN;
    if (doing.state == TASK_SLEEPING || doing.wait != WAIT_NONE)
        return kind_of_wait(doing);
    return is_at_the_lock(doing) ? TIMELINE_WORK : kind_of_activity(doing.activity);
}

static const struct {
    char letter;
    const char *trigger;
    const char *name;
} kinds[TIMELINE_KIND_COUNT] = {
#define X(id, letter, trigger, name) {letter, trigger, name},
    TIMELINE_KINDS(X)
#undef X
};

const char *timeline_kind_trigger(timeline_kind_t kind)
{
    return kinds[kind].trigger;
}

const char *timeline_kind_name(timeline_kind_t kind)
{
    return kinds[kind].name;
}

char timeline_kind_letter(timeline_kind_t kind)
{
    return kinds[kind].letter;
}

const char *activity_phrase(activity_t activity)
{
    static const char *const phrases[ACTIVITY_COUNT] = {
        [ACTIVITY_QUERY] = "working",
        [ACTIVITY_INSERT] = "inserting a record",
        [ACTIVITY_RESERVE] = "reserving WAL space",
        [ACTIVITY_PAGE_INIT] = "zeroing WAL pages",
        [ACTIVITY_SCAN] = "scanning the insertion locks",
        [ACTIVITY_SCAN_READ] = "scanning the insertion locks",
        [ACTIVITY_WRITE] = "arranging a write",
        [ACTIVITY_SYNC] = "flushing",
        [ACTIVITY_XID] = "getting a transaction ID",
        [ACTIVITY_PROC_ARRAY] = "in the ProcArray",
        [ACTIVITY_CLOG] = "in the commit log",
        [ACTIVITY_LOCK_MANAGER] = "in the lock manager",
        [ACTIVITY_PAGE] = "getting a data page",
        [ACTIVITY_ROW_WAIT] = "getting a row",
        [ACTIVITY_EXTEND] = "extending a relation",
        [ACTIVITY_BUFFER_MAPPING] = "finding a buffer",
        [ACTIVITY_NEW_SEGMENT] = "creating a segment",
        [ACTIVITY_REPLICATION] = "replicating",
        [ACTIVITY_STATISTICS] = "in pg_stat_statements",
        [ACTIVITY_MICROBENCHMARK] = "adding to the shared counter",
        [ACTIVITY_ALL_LOCKS] = "taking all the insertion locks",
    };
    return phrases[activity] != NULL ? phrases[activity] : "other work";
}

/* Returns NULL if the wait event is description enough. */
static const char *describe(process_state_t doing)
{
    if (doing.detour == DETOUR_FAULT)
        return doing.state == TASK_RUNNING ? "in a page fault"
                                           : "in a page fault, waiting for the kernel's lock";
    if (doing.state == TASK_RUNNABLE)
        return doing.wait == WAIT_NONE ? "waiting for a CPU" : "woken, waiting for a CPU";
    if (doing.wait != WAIT_NONE)
        return doing.state == TASK_RUNNING && doing.wait != WAIT_IO_WAL_WRITE ? "waking up" : NULL;
    if (doing.detour == DETOUR_SPIN)
        return doing.state == TASK_RUNNING ? "spinning" : "asleep after spinning";
    if (doing.state == TASK_SLEEPING)
        return doing.activity == ACTIVITY_SYNC ? "commit_delay" : "idle";
    return is_at_the_lock(doing) ? "taking or passing on an insertion lock"
                                 : activity_phrase(doing.activity);
}

label_t process_state_label(process_state_t doing)
{
    const char *words = describe(doing);
    label_t label;

    snprintf(label.text, sizeof label.text, "%s",
             words != NULL ? words : wait_event_label(doing.wait));
    return label;
}
