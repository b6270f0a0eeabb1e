#include "sim/trace/doing.h"

#include <stdio.h>

static look_t look_of_wait(doing_t doing)
{
    switch (doing.wait) {
    case WAIT_NONE: /* commit_delay, or a process with nothing to do */
        return doing.activity == ACTIVITY_SYNC ? LOOK_SYNC : LOOK_IDLE;
    case WAIT_CLIENT_READ:
        return LOOK_IDLE;
    case WAIT_WAL_INSERT:
        return doing.activity == ACTIVITY_SCAN ? LOOK_WAIT_SCAN : LOOK_WAIT_LOCK;
    case WAIT_WAL_BUF_MAPPING:
        return LOOK_WAIT_MAPPING;
    case WAIT_WAL_WRITE:
        return LOOK_WAIT_WRITE;
    case WAIT_IO_WAL_WRITE:
        return LOOK_WRITE;
    case WAIT_IO_WAL_SYNC:
        return LOOK_SYNC;
    case WAIT_SPIN_DELAY:
        return LOOK_SPIN;
    default:
        return LOOK_WAIT_OTHER;
    }
}

static look_t look_of_activity(activity_t activity)
{
    switch (activity) {
    case ACTIVITY_INSERT:
    case ACTIVITY_RESERVE:
        return LOOK_INSERT;
    case ACTIVITY_PAGE_INIT:
        return LOOK_ZERO;
    case ACTIVITY_SCAN:
    case ACTIVITY_SCAN_READ:
        return LOOK_SCAN;
    case ACTIVITY_WRITE:
    case ACTIVITY_SYNC:
        return LOOK_WRITE;
    default:
        return LOOK_WORK;
    }
}

look_t doing_look(doing_t doing)
{
    if (doing.detour == DETOUR_FAULT)
        return LOOK_FAULT;
    if (doing.state == TASK_RUNNABLE)
        return LOOK_NO_CPU;
    if (doing.detour == DETOUR_SPIN)
        return LOOK_SPIN;
    if (doing.state == TASK_SLEEPING || doing.wait != WAIT_NONE)
        return look_of_wait(doing);
    return look_of_activity(doing.activity);
}

/* Capitals wait for a lock. */
static const struct {
    char letter;
    const char *name;
} looks[LOOK_COUNT] = {
    [LOOK_WORK] = {'=', "working"},
    [LOOK_INSERT] = {'i', "inserting a record"},
    [LOOK_ZERO] = {'z', "zeroing WAL pages"},
    [LOOK_SCAN] = {'s', "scanning the locks"},
    [LOOK_WRITE] = {'w', "writing WAL"},
    [LOOK_SPIN] = {'@', "spinning"},
    [LOOK_FAULT] = {'p', "in a page fault"},
    [LOOK_SYNC] = {'f', "flushing"},
    [LOOK_NO_CPU] = {'-', "waiting for a CPU"},
    [LOOK_WAIT_LOCK] = {'I', "WALInsert, to insert"},
    [LOOK_WAIT_SCAN] = {'S', "WALInsert, in the scan"},
    [LOOK_WAIT_MAPPING] = {'M', "WALBufMapping"},
    [LOOK_WAIT_WRITE] = {'W', "WALWrite"},
    [LOOK_WAIT_OTHER] = {'L', "another wait"},
    [LOOK_IDLE] = {'.', "idle"},
};

const char *look_name(look_t look)
{
    return looks[look].name;
}

char look_letter(look_t look)
{
    return looks[look].letter;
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
        [ACTIVITY_ALL_LOCKS] = "taking all the insertion locks",
    };
    return phrases[activity] != NULL ? phrases[activity] : "other work";
}

label_t wait_event_label(wait_event_t event)
{
    label_t label;
    snprintf(label.text, sizeof label.text, "%s:%s", wait_event_type(event),
             wait_event_name(event));
    return label;
}

/* NULL where the wait event says it all. */
static const char *describe(doing_t doing)
{
    if (doing.detour == DETOUR_FAULT)
        return doing.state == TASK_RUNNING ? "in a page fault" : "queueing in a page fault";
    if (doing.state == TASK_RUNNABLE)
        return doing.wait == WAIT_NONE ? "waiting for a CPU" : "woken, waiting for a CPU";
    if (doing.wait != WAIT_NONE)
        return doing.state == TASK_RUNNING && doing.wait != WAIT_IO_WAL_WRITE ? "waking up" : NULL;
    if (doing.detour == DETOUR_SPIN)
        return doing.state == TASK_RUNNING ? "spinning" : "asleep after spinning";
    if (doing.state == TASK_SLEEPING)
        return doing.activity == ACTIVITY_SYNC ? "commit_delay" : "idle";
    return activity_phrase(doing.activity);
}

label_t doing_label(doing_t doing)
{
    const char *words = describe(doing);
    label_t label;

    if (words == NULL)
        return wait_event_label(doing.wait);
    snprintf(label.text, sizeof label.text, "%s", words);
    return label;
}
