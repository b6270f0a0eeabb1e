/*
 * A pool takes far longer to fill than a simulation lasts, so its steady state is worked out. The
 * clock sweep is taken to keep the pages that were used last. Then there is one age at which any
 * page is evicted: that at which the pages younger than it just fill the pool.
 */
#include "model/steady/buffer_pool.h"

#include <math.h>

/* The age is sought between these numbers of transactions, by halving its logarithm's range. */
#define YOUNGEST 1e-12
#define OLDEST 1e30

enum {
    HALVINGS = 60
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
    double young = YOUNGEST;
    double old = OLDEST;

    if (pages_younger_than(workload, look_ups, old) <= buffers)
        return;
    for (int i = 0; i < HALVINGS; i++) {
        const double age = sqrt(young * old);
        if (pages_younger_than(workload, look_ups, age) > buffers)
            old = age;
        else
            young = age;
    }
    for (int i = 0; i < workload->table_count; i++)
        workload->tables[i].miss_share = exp(-look_ups[i] * old / workload->tables[i].pages);
}
