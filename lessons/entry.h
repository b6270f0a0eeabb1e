/* The entries of a lesson file, which data/lessons/README.md lists. */
#ifndef WALSIM_LESSONS_ENTRY_H
#define WALSIM_LESSONS_ENTRY_H

#include "lessons/lesson.h"

/* Adds an entry to the lesson. `line` has single spaces between its words, and is cut up. */
bool entry_read(lesson_t *lesson, char *line, place_t place, failure_t *failure);

#endif
