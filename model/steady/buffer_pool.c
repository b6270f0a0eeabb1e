/*
 * A buffer pool takes far longer to fill than a simulation lasts, so we compute its steady state.
 * We treat the clock sweep as LRU, and assume that every page is evicted at the same age since its
 * last use. That age is the one at which the pages that are younger just fill the pool.
 */
#include "model/steady/buffer_pool.h"

#include <math.h>

/* The age is found by bisection of its logarithm, between these numbers of transactions. */
#define MIN_EVICTION_AGE 1e-12
#define MAX_EVICTION_AGE 1e30

enum {
    BISECTION_STEPS = 60
};

static double pages_younger_than(const workload_t *workload, const double *look_ups, double age)
{
    double pages = 0;
    for (int i = 0; i < workload->table_count; i++)
        pages -= workload->tables[i].pages * expm1(-look_ups[i] * age / workload->tables[i].pages);
    return pages;
}

void buffer_pool_set_misses(workload_t *workload, const double *look_ups, double buffers)
{
    double young = MIN_EVICTION_AGE;
    double old = MAX_EVICTION_AGE;

    if (pages_younger_than(workload, look_ups, old) <= buffers)
        return;
    for (int i = 0; i < BISECTION_STEPS; i++) {
        const double age = sqrt(young * old);
        if (pages_younger_than(workload, look_ups, age) > buffers)
            old = age;
        else
            young = age;
    }
    for (int i = 0; i < workload->table_count; i++)
        workload->tables[i].miss_share = exp(-look_ups[i] * old / workload->tables[i].pages);
}
