/*
 * Private work for a real CPU: walking a working set in random order.
 *
 * Work is a number of steps, not a wait for the clock. So a task gets nothing done while it is
 * preempted, and is slower while its working set comes back into the caches.
 */
#ifndef WALSIM_SIM_NATIVE_WORK_H
#define WALSIM_SIM_NATIVE_WORK_H

#include <gsl/gsl_rng.h>

#include "model/machine.h"

enum {
    WORK_CHAINS = 3 /* cache misses in flight at once, as refill_l3 assumes */
};

typedef struct work_line work_line_t;

typedef struct {
    work_line_t *lines;
    size_t line_count;
    const work_line_t *at[WORK_CHAINS];
} walk_t;

/* Returns false when memory runs out. */
bool work_create(walk_t *work, double bytes, gsl_rng *random);
void work_free(walk_t *work);

void work_run(walk_t *work, uint64_t steps);

/* Measures the picoseconds of one step with warm caches. It takes a few milliseconds. */
double work_step_time(walk_t *work);

#endif
