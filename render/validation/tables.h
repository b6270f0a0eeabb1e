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
    bool without_fit; /* only the gains from the presets were checked */
    bool has_error;   /* the sets have gains enough to estimate... */
    bool has_fitted_error;
    model_error_t error;
} suite_t;

/* A row for each set, and a total for each group of several. */
bool print_suite_summary(const output_t *out, const suite_t *suite, failure_t *failure);

/* A row for each point. People get the summary after it. */
bool print_suite_points(const output_t *out, const suite_t *suite, failure_t *failure);

/* gains.c: for programs, the columns about the gains of some sets. */
bool put_gain_scores(output_table_t *table, const suite_t *suite, size_t first, size_t count,
                     failure_t *failure);

/* Tables of the gains: a row for each set, or with `all` for each measured gain. */
bool print_suite_gains(const output_t *out, const suite_t *suite, bool all, failure_t *failure);

#endif
