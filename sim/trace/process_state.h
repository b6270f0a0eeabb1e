/* What a process is doing at one moment, and the words for it. */
#ifndef WALSIM_SIM_TRACE_PROCESS_STATE_H
#define WALSIM_SIM_TRACE_PROCESS_STATE_H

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

/* The few kinds of state that a timeline can show with distinct colours or letters. */
typedef enum {
    TIMELINE_WORK,      /* running: the query, and all that is not named below */
    TIMELINE_INSERT,    /* running: reserving space and copying a record */
    TIMELINE_ZERO,      /* running: making new pages of the ring ready */
    TIMELINE_SCAN,      /* running: WaitXLogInsertionsToFinish */
    TIMELINE_WRITE,     /* running: writing WAL, or arranging it */
    TIMELINE_SPIN,      /* spinning, or asleep after spinning for too long */
    TIMELINE_FAULT,     /* in a page fault, running or not */
    TIMELINE_SYNC,      /* waiting for the disk */
    TIMELINE_NO_CPU,    /* preempted, or woken and not yet running */
    TIMELINE_WAIT_LOCK, /* asleep in WALInsert, to insert */
    TIMELINE_WAIT_SCAN, /* asleep in WALInsert, until others have inserted */
    TIMELINE_WAIT_MAPPING,
    TIMELINE_WAIT_WRITE,
    TIMELINE_WAIT_OTHER,
    TIMELINE_IDLE, /* waiting for the client, or for something to do */
    TIMELINE_KIND_COUNT
} timeline_kind_t;

timeline_kind_t timeline_kind_of(process_state_t doing);

/* A few words for a legend, such as "waiting for a CPU", and one ASCII character. */
const char *timeline_kind_name(timeline_kind_t kind);
char timeline_kind_letter(timeline_kind_t kind);

/* Such as "reserving WAL space". */
const char *activity_phrase(activity_t activity);

typedef struct {
    char text[64];
} label_t;

/* More detailed than the timeline kind: "LWLock:WALWrite", "preempted", "reserving WAL space". */
label_t process_state_label(process_state_t doing);

#endif
