/* Adding a run to a runs file, which may not exist yet, or may have other columns. */
#ifndef WALSIM_CALIBRATE_MEASURE_APPEND_H
#define WALSIM_CALIBRATE_MEASURE_APPEND_H

#include "formats/runs/runs.h"

/*
 * Checks that a run could be appended, so that a bad file is reported before the benchmark and not
 * after it. The file must be absent, empty, or a runs file in CSV.
 */
bool append_check(const char *path, const char *encoding, failure_t *failure);

/*
 * Rewrites the file with one more row, and renames the new file into place. Existing lines are
 * unchanged, except that they get empty cells for any new columns. A lock serializes concurrent
 * appenders. `encoding` is as for text_read; the new file is always in UTF-8.
 */
bool append_run(const char *path, const char *encoding, const run_t *run, failure_t *failure);

#endif
