/*
 * Handles interruption. A signal handler only sets a flag. Long-running work checks the flag and
 * fails in the ordinary way, so that the usual clean-up runs.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_STOP_H
#define WALSIM_CALIBRATE_MEASURE_STOP_H

#include <poll.h>
#include <signal.h>
#include <stddef.h>

#include "base/failure.h"

/* NULL for work that must not be stopped, such as the clean-up itself. */
typedef const volatile sig_atomic_t *stop_flag_t;

/* Whether the work may go on. */
static inline bool not_stopped(stop_flag_t stop, failure_t *failure)
{
    return stop == NULL || *stop == 0 || fail(failure, FAILURE_SYSTEM, "interrupted");
}

/* Sleeps, but returns early if a signal arrives. */
static inline void sleep_interruptibly(double seconds)
{
    (void)poll(NULL, 0, (int)(seconds * 1000));
}

#endif
