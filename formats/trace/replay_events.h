/* A recording as one list of events in the order of time, which a page applies to one state. */
#ifndef WALSIM_FORMATS_TRACE_REPLAY_EVENTS_H
#define WALSIM_FORMATS_TRACE_REPLAY_EVENTS_H

#include "sim/trace/recording.h"
#include "sim/trace/vector.h"

/* The identifier, the page's word, and how many values follow. web/page/state.js applies them. */
#define REPLAY_EVENT_KINDS(X)                                                                      \
    X(ACT, "act", 2)            /* process, what it does: see replay_doing_word */                 \
    X(TAKE, "take", 2)          /* process, lock */                                                \
    X(RELEASE, "release", 2)    /* process, lock */                                                \
    X(ASK, "ask", 1)            /* process: it asks for the cache line */                          \
    X(RECEIVE, "receive", 2)    /* process, CPU: the line arrives */                               \
    X(SHARE, "share", 2)        /* process, lock */                                                \
    X(RUN, "run", 2)            /* process, CPU or NO_CPU */                                       \
    X(SPIN, "spin", 2)          /* process, lock or NO_LOCK */                                     \
    X(RESERVE, "reserve", 1)    /* bytes by which the position moves */                            \
    X(WRITE, "write", 1)        /* likewise */                                                     \
    X(FLUSH, "flush", 1)        /* likewise */                                                     \
    X(JOIN, "join", 4)          /* process, lock, lwlock_mode_t, how many are ahead of it */       \
    X(DEQUEUE, "dequeue", 2)    /* waker, sleeper */                                               \
    X(WAKE, "wake", 2)          /* waker, sleeper */                                               \
    X(LEAVE, "leave", 1)        /* process: its wait in a queue is over */                         \
    X(MAKE_ROOM, "makeRoom", 2) /* process, whether it has found the WAL buffers full */

typedef enum {
#define X(id, word, values) REPLAY_##id,
    REPLAY_EVENT_KINDS(X)
#undef X
    REPLAY_KIND_COUNT
} replay_kind_t;

typedef struct {
    picos_t time;
    size_t serial; /* orders those of one time */
    replay_kind_t kind;
    int64_t values[4];
} replay_event_t;

/* The words for what a process does, from 0 on: those of the triggers, then a few more, then NULL.
 */
const char *replay_doing_word(int doing);

/* Of replay_event_t. Those at time 0 set up the first state. It is `lost` if memory ran out. */
vector_t replay_events(const recording_t *recording);

#endif
