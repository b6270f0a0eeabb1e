/* The entries of a lesson file, which data/lessons/README.md lists. */
#ifndef WALSIM_LESSONS_ENTRY_H
#define WALSIM_LESSONS_ENTRY_H

#include "lessons/lesson.h"

/* Adds an entry to the lesson. `line` has single spaces between its words, and is cut up. */
bool entry_read(lesson_t *lesson, char *line, place_t place, failure_t *failure);

/* The rest is for the readers of single entries. */
typedef struct {
    lesson_t *lesson;
    block_kind_t kind;
    const char *argument; /* between the keyword and the colon; may be empty */
    char *text;
    place_t place;
    failure_t *failure;
} entry_t;

bool entry_refuse(const entry_t *entry, const char *why);

/* Adds a block with the entry's text. */
bool entry_read_prose(entry_t *entry);

/* goal.c: a goal is these entries, in this order. It may have several knobs, and no `least`. */
bool entry_read_goal(entry_t *entry);
bool entry_read_knob(entry_t *entry);
bool entry_read_target(entry_t *entry);
bool entry_read_least(entry_t *entry);
bool entry_read_solution(entry_t *entry);

#endif
