/* A temporary directory of our own. */
#ifndef WALSIM_CALIBRATE_MEASURE_SCRATCH_H
#define WALSIM_CALIBRATE_MEASURE_SCRATCH_H

#include "base/failure.h"
#include "base/io/path.h"
#include "base/notes.h"

/*
 * $TMPDIR, or /tmp when that is unset or would not do: when a socket's address could not hold it,
 * or, with `for_others`, when other users cannot reach it.
 */
const char *scratch_parent(bool for_others);

/* Makes PARENT/walsim-XXXXXX for us alone. The path that it leaves is absolute. */
bool scratch_create(path_t *scratch, const char *parent, failure_t *failure);

/* Removes it with all it holds, following no link. An empty path is left alone. */
void scratch_remove(path_t *scratch, notes_t *notes);

#endif
