/* Finds the transaction mix of a journal: the kinds of transaction, and the steps of each. */
#ifndef WALSIM_CALIBRATE_LEARN_MIX_H
#define WALSIM_CALIBRATE_LEARN_MIX_H

#include "calibrate/learn/tables.h"

/*
 * A slot is one step of a kind of transaction. It stands for the first, second or third time that
 * the transaction applies a verb to a table or, if it is a loop, for all those times.
 */
typedef struct {
    verb_t verb;
    const family_t *family; /* or NULL */
    learnt_table_t *table;
    bool is_loop;
    pick_t pick;

    /* The rest are means over the transactions of the kind. */
    double count; /* how often it runs in a transaction */
    double first; /* where in the transaction it begins and ends, from 0 to 1 */
    double last;
    double bytes;
    double indexed;
    double keeps_key; /* the share of its locks that are FOR NO KEY UPDATE */

    GArray *visits;
} slot_t;

typedef struct {
    double transactions; /* how many of the sample are of this kind */
    GArray *slots;       /* in order */
} kind_t;

/*
 * Returns an array of kind_t, the commonest first, and adds the tables that they use to the schema.
 * A kind whose share of both transactions and operations is at most `rare` is merged into the most
 * similar kind. A step that is rarer than that is left out.
 */
GArray *mix_of(const journal_t *journal, schema_t *schema, double rare);

#endif
