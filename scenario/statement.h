/* Splits a scenario, machine or workload file into statements: lines without their comments. */
#ifndef WALSIM_SCENARIO_STATEMENT_H
#define WALSIM_SCENARIO_STATEMENT_H

#include "base/words.h"
#include "scenario/layer.h"

typedef struct {
    const char *text; /* never empty, and without spaces around it */
    const char *comment;
    place_t place;
} statement_t;

typedef struct {
    statement_t *items;
    size_t count;
    char *bytes; /* what they point into */
} statements_t;

/* `source` must outlive the statements. After a failure there is nothing to free. */
bool statements_split(const text_t *text, const char *source, statements_t *statements,
                      failure_t *failure);

void statements_free(statements_t *statements);

/* Takes a name off the front of `text`, with the spaces after it. It is "" if there is none. */
word_t take_name(const char **text);

/* Takes `symbol` and the spaces after it off the front of `text`, if it is there. */
bool take_symbol(const char **text, char symbol);

#endif
