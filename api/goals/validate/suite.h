/* The data sets of a validation, and the tables that say how well they were predicted. */
#ifndef WALSIM_API_GOALS_VALIDATE_SUITE_H
#define WALSIM_API_GOALS_VALIDATE_SUITE_H

#include "api/goal.h"
#include "calibrate/priors/priors.h"
#include "calibrate/validate/error_summary.h"
#include "calibrate/validate/sets.h"
#include "calibrate/validate/validation.h"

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

/* Settles each set's intervals and advice, by a discrepancy that has seen no run of its machine. */
bool suite_judge(suite_t *suite, failure_t *failure);

/* The parameters of the discrepancy, as data/discrepancy.def has them. */
bool suite_write_discrepancy(const suite_t *suite, const char *path, failure_t *failure);

/* tables.c: all the named tables, and the rows that the options `all` and `no_fit` ask for. */
bool put_suite(const suite_t *suite, bool all, answer_t *answer, failure_t *failure);

/* gains.c: the columns about the gains of some sets. */
bool put_gain_summaries(walsim_table_t *table, const suite_t *suite, size_t first, size_t count,
                        failure_t *failure);

/* The tables "gains" and "measured_gains". Without a fit, one of them also gives the rows. */
bool put_suite_gains(const suite_t *suite, bool all, answer_t *answer, failure_t *failure);

#endif
