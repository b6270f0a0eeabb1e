/*
 * Detects signs in a real server's settings and wait events of something that the model leaves out.
 * The outside_ functions return the text of a warning, or NULL.
 */
#ifndef WALSIM_SCENARIO_OUTSIDE_H
#define WALSIM_SCENARIO_OUTSIDE_H

#include "model/wait_event.h"

/* `value` is as in postgresql.conf, with any quotes. */
const char *outside_setting(const char *name, const char *value);

const char *outside_wait(const char *event);

/* Finds a wait event by its name in any version up to 19, or gives WAIT_NONE. `type` may be "". */
wait_event_t wait_event_find(const char *type, const char *name);

#endif
