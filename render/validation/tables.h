/* The tables that validate prints. */
#ifndef WALSIM_RENDER_VALIDATION_TABLES_H
#define WALSIM_RENDER_VALIDATION_TABLES_H

#include "calibrate/priors/priors.h"
#include "calibrate/validate/sets.h"
#include "calibrate/validate/validation.h"
#include "render/results.h"

/* The sets that could be run, in order. */
typedef struct {
    data_set_t *sets;
    runs_t *runs;
    points_t *points;
    points_t *to_fit;
    validation_t *validations;
    size_t count;
    priors_t priors;
} suite_t;

/* A row for each set, and a total for each group of several. */
bool print_suite_summary(const output_t *out, const suite_t *suite, failure_t *failure);

/* A row for each point. People get the summary after it. */
bool print_suite_points(const output_t *out, const suite_t *suite, failure_t *failure);

#endif
