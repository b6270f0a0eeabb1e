/*
 * Pooled costs are those whose defaults are estimated from all shipped data sets together, because
 * small benchmarks cannot determine them.
 *
 * Validating a data set with defaults that were estimated from it would flatter the model. So
 * priors.csv also has, for each testbed (a real machine that was measured), the estimates without
 * that machine's runs.
 */
#ifndef WALSIM_CALIBRATE_PRIORS_PRIORS_H
#define WALSIM_CALIBRATE_PRIORS_PRIORS_H

#include <limits.h>

#include "calibrate/fit/points.h"
#include "scenario/costs.h"

#define PRIORS_FILE "priors.csv" /* in the data directory */
#define PRIORS_KEY "without"     /* its first column */

/* Costs that no machine or workload owns, each with the value that it starts from. */
typedef struct {
    cost_t costs[SETTING_COUNT];
    size_t count;
} pooled_costs_t;

/* Returns every setting that has a `guess`, starting at that guess. */
pooled_costs_t pooled_costs(void);

/* Replaces the defaults by these costs. A fit may still move them, and given values still win. */
void pooled_costs_apply(const pooled_costs_t *pooled, scenario_t *scenario);

typedef struct {
    char without[NAME_MAX + 1]; /* a testbed's name, or "" in the row of all sets */
    pooled_costs_t pooled;      /* a cost that has no column keeps its guess */
} priors_row_t;

typedef struct {
    priors_row_t *rows;
    size_t count;
} priors_t;

/* A file that does not exist has no rows. After a failure there is nothing to free. */
bool priors_read(const char *path, priors_t *priors, failure_t *failure);

/* The costs that were pooled without a testbed, or NULL. */
const pooled_costs_t *priors_without(const priors_t *priors, const char *name);

void priors_free(priors_t *priors);

#endif
