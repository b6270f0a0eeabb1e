/* The kinds of transaction in a journal, and the steps of each in their usual order. */
#ifndef WALSIM_CALIBRATE_LEARN_MIX_H
#define WALSIM_CALIBRATE_LEARN_MIX_H

#include "calibrate/learn/tables.h"

/* The first, second or third time that a transaction does one thing to a table; or all times. */
typedef struct {
    verb_t verb;
    const family_t *family; /* or NULL */
    learnt_table_t *table;
    bool is_loop;
    pick_t pick;

    /* Means. */
    double count; /* in a transaction of its kind */
    double first; /* where in the transaction it begins and ends, from 0 to 1 */
    double last;
    double bytes;
    double indexed;
    double keeps_key; /* the share of its locks that are FOR NO KEY UPDATE */

    GArray *visits;
} slot_t;

typedef struct {
    double transactions; /* of the sample */
    GArray *slots;       /* in order */
} kind_t;

/*
 * The kinds, the commonest first. One that is rarer than `rare`, in transactions and in records, is
 * joined to the most similar; a step that is rarer is left out. Gives the schema its tables.
 */
GArray *mix_of(const journal_t *journal, schema_t *schema, double rare);

#endif
