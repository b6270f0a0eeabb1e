/* How often each table's pages are missing from shared_buffers. */
#ifndef WALSIM_MODEL_STEADY_BUFFER_POOL_H
#define WALSIM_MODEL_STEADY_BUFFER_POOL_H

#include "model/workload.h"

/* Sets every table's miss_share, for a warm pool of that many pages. */
void buffer_pool_set_misses(workload_t *workload, const double *look_ups, double buffers);

#endif
