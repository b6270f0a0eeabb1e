/*
 * A goal is what one command does, without its printing. Each is defined in api/goals/. Which of
 * them exist depends on the platform: api/posix.c has them all, and api/wasm.c those that need no
 * files.
 */
#ifndef WALSIM_API_GOAL_H
#define WALSIM_API_GOAL_H

#include "base/table.h"
#include "scenario/settings.h"

typedef walsim_answer_t answer_t;

#define ANY_NUMBER_OF_INPUTS ((size_t)-1)
#define EFFORT_OPTIONS "precision duration replications threads"

/* A goal's option is described as a setting is, so that walsim_set can check its value. */
#define FLAG_OPTION(option)                                                                        \
    {                                                                                              \
        .name = (option), .type = TYPE_BOOLEAN                                                     \
    }
#define TEXT_OPTION(option)                                                                        \
    {                                                                                              \
        .name = (option), .type = TYPE_NAME                                                        \
    }
#define COUNT_OPTION(option, least, most)                                                          \
    {                                                                                              \
        .name = (option), .type = TYPE_INTEGER, .min = (least), .max = (most)                      \
    }

typedef struct {
    const char *name;         /* such as "WALSIM_PREDICT" */
    const setting_t *options; /* ends with {0}; one of them hides a setting of the same name */
    bool takes_axes;          /* it can be asked about several values of a setting */
    /* Those of "seed" and the EFFORT_OPTIONS that it has no use for. May be NULL. */
    const char *refuses;
    size_t least_inputs;
    size_t most_inputs;
    /* The question is a working copy, to which it may add settings, files and axes. */
    bool (*ask)(walsim_question_t *question, answer_t *answer, failure_t *failure);
} goal_t;

/* NULL for a goal that this platform lacks, and for a number that is no goal. */
const goal_t *goal_of(walsim_goal_t goal);

#endif
