/* What a process is doing at one moment, and the words for it. */
#ifndef WALSIM_SIM_TRACE_PROCESS_STATE_H
#define WALSIM_SIM_TRACE_PROCESS_STATE_H

#include "base/timeline_kinds.h"
#include "sim/hardware/monitor.h"

typedef struct {
    task_state_t state;
    wait_event_t wait; /* it lasts until a woken process has a CPU again */
    activity_t activity;
    detour_t detour;
    bool ring_full; /* it has found no room in the WAL buffers, and is making some */
    bool inserting; /* it holds an insertion lock */
    cpu_id_t cpu;   /* NO_CPU unless it is running */
} process_state_t;

/* It has a CPU again after a sleep. A write or a flush also uses a CPU during its wait event. */
static inline bool is_waking(process_state_t doing)
{
    return doing.state == TASK_RUNNING && doing.wait != WAIT_NONE &&
           doing.wait != WAIT_IO_WAL_WRITE && doing.wait != WAIT_IO_WAL_SYNC;
}

typedef enum {
#define X(id, letter, trigger, name) TIMELINE_##id,
    TIMELINE_KINDS(X)
#undef X
    TIMELINE_KIND_COUNT
} timeline_kind_t;

timeline_kind_t timeline_kind_of(process_state_t doing);

/* A few words for a legend, such as "waiting for a CPU", and one ASCII character. */
const char *timeline_kind_name(timeline_kind_t kind);
char timeline_kind_letter(timeline_kind_t kind);

/* Its word for the option `trigger` of a trace, such as "scan-wait". */
const char *timeline_kind_trigger(timeline_kind_t kind);

/* Such as "reserving WAL space". */
const char *activity_phrase(activity_t activity);

typedef struct {
    char text[64];
} label_t;

/* More detailed than the timeline kind: "LWLock:WALWrite", "preempted", "reserving WAL space". */
label_t process_state_label(process_state_t doing);

#endif
