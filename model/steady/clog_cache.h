/* How often the CLOG's buffers lack the page of an old transaction. */
#ifndef WALSIM_MODEL_STEADY_CLOG_CACHE_H
#define WALSIM_MODEL_STEADY_CLOG_CACHE_H

#include "model/workload.h"

/* Sets each table's clog_miss_share. The tables' `updates` must be known. */
void clog_cache_set_misses(workload_t *workload, int buffers);

#endif
