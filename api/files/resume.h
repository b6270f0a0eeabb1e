/* Going on with a sweep whose CSV was cut short. */
#ifndef WALSIM_API_FILES_RESUME_H
#define WALSIM_API_FILES_RESUME_H

#include <glib.h>
#include <stdio.h>

#include "base/failure.h"
#include "base/table.h"

typedef struct {
    const char *path;
    FILE *stream;
    GPtrArray *results; /* for each whole row: its tps, tps_low and tps_high, between commas */
    off_t end;          /* of the last whole row */
} resumed_t;

/*
 * Opens the file or creates it, and changes nothing in it. Fails unless it has the columns of
 * `expected`, and the same settings in its rows. Close it even after a failure.
 */
bool resume_open(resumed_t *file, const char *path, const walsim_table_t *expected,
                 failure_t *failure);

/* Cuts off an unfinished row, so that the stream stands where the next row goes. */
bool resume_truncate(resumed_t *file, failure_t *failure);

/* Returns false if the stream had an error. */
bool resume_close(resumed_t *file);

#endif
