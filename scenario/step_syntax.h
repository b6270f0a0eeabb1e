/* How each kind of step is written in a workload file. A new kind is one row in step_syntax.c. */
#ifndef WALSIM_SCENARIO_STEP_SYNTAX_H
#define WALSIM_SCENARIO_STEP_SYNTAX_H

#include <stdbool.h>
#include <stddef.h>

#include "model/workload.h"

typedef enum {
    DECLARED_ANY,
    DECLARED_TABLE,
    DECLARED_INDEX,
    DECLARED_SEQUENCE
} declared_t;

typedef enum {
    SLOT_NONE,    /* ends a list of parameters */
    SLOT_AMOUNT,  /* an expression, for step_t.amount */
    SLOT_INDEXED, /* an expression, for step_t.indexed */
    SLOT_TABLE,   /* the name of a table, for step_t.table */
} step_slot_t;

/* Parameters with the same slot are alternatives. */
typedef struct {
    step_slot_t slot;
    const char *key; /* written as key=VALUE; NULL if the value comes first, with no key */
    bool optional;
    pick_t pick; /* for step_t.pick */
    double min;  /* limits of an amount */
    double max;
    double (*convert)(double); /* from what is written to the amount, or NULL */
} parameter_t;

enum {
    STEP_MAX_PARAMETERS = 5
};

typedef struct {
    const char *name;
    const char *usage;
    step_kind_t kind;
    parameter_t parameters[STEP_MAX_PARAMETERS + 1];
    bool is_block;       /* it contains the steps up to its `end` */
    bool is_loop;        /* it runs them `amount` times; other blocks may not run them at all */
    bool takes_time;     /* always, unless it has an amount and that is less than 1 */
    declared_t works_on; /* the kind of relation that it needs, and locks */
    bool ends_transaction;
    const char *holds; /* what it acquires that only a commit releases, or NULL */
    const char *help;
} step_syntax_t;

/* NULL after the last. */
const step_syntax_t *step_syntax_at(size_t index);

/* The step of that name, or NULL. */
const step_syntax_t *step_syntax_find(const char *name);

/* The step or other keyword that `name` may be a misspelling of, or NULL. */
const char *step_syntax_nearest(const char *name);

#endif
