/* A temporary directory of our own. */
#ifndef WALSIM_CALIBRATE_MEASURE_SCRATCH_H
#define WALSIM_CALIBRATE_MEASURE_SCRATCH_H

#include "base/failure.h"
#include "base/io/path.h"
#include "base/notes.h"

/*
 * Returns $TMPDIR, or /tmp if that is unset or unsuitable. It is unsuitable if it cannot be part of
 * a Unix socket's path or, with `for_others`, if other users cannot reach it.
 */
const char *scratch_parent(bool for_others);

/* Creates PARENT/walsim-XXXXXX, which only we can access, and stores its absolute path. */
bool scratch_create(path_t *scratch, const char *parent, failure_t *failure);

/* Removes it with all it holds, following no link. An empty path is left alone. */
void scratch_remove(path_t *scratch, notes_t *notes);

#endif
