/* Which hardware runs would best settle the choice of a lock count. */
#ifndef WALSIM_CALIBRATE_FIT_DESIGN_H
#define WALSIM_CALIBRATE_FIT_DESIGN_H

#include "sim/study/batch.h"

enum {
    MOST_PROSPECTS = 16
};

/* A run that could be made. */
typedef struct {
    scenario_t scenario;
    int repeats; /* 0 if it is not worth making */
} planned_run_t;

typedef struct {
    planned_run_t runs[MOST_PROSPECTS]; /* by rising count, so that each build is made once */
    size_t count;
} design_t;

/* Shares out so many runs. `uncertainty` is that of a fit, or empty. */
bool design_runs(const scenario_t *scenario, int runs, const uncertainty_t *uncertainty,
                 const simulator_t *simulator, design_t *design, failure_t *failure);

#endif
