/* What all the questions of one caller share. */
#ifndef WALSIM_API_HANDLE_H
#define WALSIM_API_HANDLE_H

#include "base/pool.h"
#include "scenario/catalog.h"
#include "sim/study/job.h"

struct walsim {
    walsim_host_t host; /* with strings of its own */
    walsim_console_t console;
    walsim_workers_t workers;
    remote_t remote; /* the workers, as a study uses them; it has no threads if there are none */
    catalog_t *catalog;
    notes_t notes;
    char stage[48];
    pool_t strings;
};

/* A handle that has no catalog yet. NULL on failure. */
walsim_t *handle_new(const walsim_host_t *host, failure_t *failure);

/* Fails for the NULL that walsim_open can return. */
bool handle_exists(const walsim_t *walsim, failure_t *failure);

/* Names the work that follows, such as "Fitting, step 3", for the progress callback. */
void handle_announce(walsim_t *walsim, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Has the type of a study's progress function. `context` is the handle. */
void handle_progress(void *context, size_t done, size_t planned);

/* Gives the console a line that says what is being done. Earlier warnings go first. */
void handle_status(walsim_t *walsim, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Tells the host that the work has paused, and gives it the warnings that it has not had. */
void flush_warnings(walsim_t *walsim);

#endif
