/* Chooses the locks of a recording, numbers them and names them. */
#ifndef WALSIM_SIM_TRACE_LOCK_INDEX_H
#define WALSIM_SIM_TRACE_LOCK_INDEX_H

#include "sim/trace/lock_log.h"

typedef struct {
    lock_id_t id;
    int number; /* in the recording */
} lock_key_t;

typedef struct {
    lock_key_t *keys; /* by ID */
    size_t count;
} lock_index_t;

/* Fills in the recording's locks. False without memory. The caller frees `keys` in either case. */
bool lock_index_make(lock_index_t *index, const lock_log_t *log, recording_t *recording);

/* NO_LOCK if the recording leaves it out. */
int lock_index_find(const lock_index_t *index, lock_id_t id);

#endif
