/* Pooled costs, and the file that says where they start in the validation of each data set. */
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

/* The settings that have a guess, at their guesses. */
pooled_costs_t pooled_costs(void);

/* Puts the costs in place of their defaults. They stay open, and any other source still wins. */
void pooled_costs_apply(const pooled_costs_t *pooled, scenario_t *scenario);

typedef struct {
    char without[NAME_MAX + 1]; /* a testbed's name, or "" in the row of all sets */
    pooled_costs_t pooled;      /* one without a column is at its guess */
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
