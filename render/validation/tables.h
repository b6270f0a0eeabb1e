/* The tables that validate prints. */
#ifndef WALSIM_RENDER_VALIDATION_TABLES_H
#define WALSIM_RENDER_VALIDATION_TABLES_H

#include "calibrate/priors/priors.h"
#include "calibrate/validate/error_summary.h"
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
    bool without_fit;  /* only the gains from the presets were checked */
    bool is_estimated; /* the discrepancy comes from these sets, and is not the shipped one */
    discrepancy_t *discrepancies; /* by which each set was judged, and then that from all */
} suite_t;

/* Whether the discrepancy by which a set was judged has seen no run of its machine. */
bool suite_leaves_out(const suite_t *suite, size_t index);

/* A set's name, with its folder's before it if another set has the same. */
phrase_t suite_set_name(const suite_t *suite, size_t index);

/*
 * How many machines the sets were measured on that have gains of this kind, or for
 * GAINS_COUNT predictions.
 */
size_t suite_machines(const suite_t *suite, size_t first, size_t count, gain_kind_t kind);

/* Whether any set has such gains or predictions, even one that no total counts. */
bool suite_has(const suite_t *suite, gain_kind_t kind);

/* Names the sets that no total counts. */
void print_suite_exceptions(const output_t *out, const suite_t *suite);

/* A row for each set, and a total for each group of several. */
bool print_suite_summary(const output_t *out, const suite_t *suite, failure_t *failure);

/* A row for each point. People get the summary after it. */
bool print_suite_points(const output_t *out, const suite_t *suite, failure_t *failure);

/* gains.c: for programs, the columns about the gains of some sets. */
bool put_gain_scores(output_table_t *table, const suite_t *suite, size_t first, size_t count,
                     failure_t *failure);

/* Tables of the gains: a row for each set, or with `all` for each measured gain. */
bool print_suite_gains(const output_t *out, const suite_t *suite, bool all, failure_t *failure);

/* The parameters of the discrepancy, as data/discrepancy.def has them. */
bool suite_write_discrepancy(const suite_t *suite, const char *path, failure_t *failure);

#endif
