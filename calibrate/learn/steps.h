/* The steps of a learnt workload, as text. */
#ifndef WALSIM_CALIBRATE_LEARN_STEPS_H
#define WALSIM_CALIBRATE_LEARN_STEPS_H

#include "calibrate/learn/learn.h"
#include "calibrate/learn/mix.h"

typedef struct {
    GString *text;
    int count;

    /* In a transaction, on average. */
    double round_trips;
    double statements; /* the multiples of statement_cycles that it computes */
    double rows;       /* the same for row_cycles */
} steps_t;

/* Writes the steps. The tables of `kinds` must already be named. The caller frees the text. */
steps_t steps_of(const journal_t *journal, const GArray *kinds, const workload_hints_t *hints);

#endif
