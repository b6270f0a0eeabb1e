/* The names of the wait events, generated from the list in wait_event.h. */
#include "model/wait_event.h"

static const struct {
    const char *type;
    const char *name;
    const char *label;
} events[WAIT_EVENT_COUNT] = {{"", "", ""},
#define X(id, type, name, column) {type, name, type ":" name},
                              WAIT_EVENTS(X)
#undef X
};

const char *wait_event_type(wait_event_t event)
{
    return events[event].type;
}

const char *wait_event_name(wait_event_t event)
{
    return events[event].name;
}

const char *wait_event_label(wait_event_t event)
{
    return events[event].label;
}
