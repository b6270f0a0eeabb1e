/* Adding a run to a runs file, which may not exist yet, or may have other columns. */
#ifndef WALSIM_CALIBRATE_MEASURE_APPEND_H
#define WALSIM_CALIBRATE_MEASURE_APPEND_H

#include "formats/runs/runs.h"

/* Fails early, before long work, unless the file is absent, empty or a runs file in CSV. */
bool append_check(const char *path, const char *encoding, failure_t *failure);

/*
 * Writes the file anew with one more row, and renames it into place. The old lines stay as they
 * were, but for empty cells under any new columns. Processes that append at once take turns.
 * `encoding` is as for text_read; the new file is always in UTF-8.
 */
bool append_run(const char *path, const char *encoding, const run_t *run, failure_t *failure);

#endif
