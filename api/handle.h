/* What all the questions of one caller share. */
#ifndef WALSIM_API_HANDLE_H
#define WALSIM_API_HANDLE_H

#include "base/pool.h"
#include "scenario/catalog.h"

struct walsim {
    walsim_host_t host; /* with strings of its own, and never without a data directory */
    catalog_t *catalog;
    notes_t notes;
    char stage[48];
    pool_t strings;
};

/* Names the work that follows, such as "Fitting, step 3". */
void handle_announce(walsim_t *walsim, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Has the type of a study's progress function. `context` is the handle. */
void handle_progress(void *context, size_t done, size_t planned);

/* Tells the host that the work has paused, and gives it the notes that it has not had. */
void flush_warnings(walsim_t *walsim);

#endif
