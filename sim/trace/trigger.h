/*
 * Looks for a moment at which a backend comes to some kind of state. The first such moment often
 * shows nothing: a lock may be free again by the time that its waiter is asleep, and a page fault
 * may delay nobody. So the search prefers one of the first few at which the backend waits for a
 * lock's holder, or others wait for the backend.
 */
#ifndef WALSIM_SIM_TRACE_TRIGGER_H
#define WALSIM_SIM_TRACE_TRIGGER_H

#include "sim/trace/recorder.h"

typedef struct {
    bool found;
    picos_t time; /* the simulation's */
    int process;
    int score;             /* how much the moment shows; 0 if nobody waits for anybody */
    double event_interval; /* the mean time between a recording's events, around then */
} sighting_t;

bool trigger_search(recorder_t *recorder, timeline_kind_t kind, window_t searched,
                    sighting_t *sighting, failure_t *failure);

#endif
