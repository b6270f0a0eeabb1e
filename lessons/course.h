/* Some lessons: those that are named, or all that are shipped. */
#ifndef WALSIM_LESSONS_COURSE_H
#define WALSIM_LESSONS_COURSE_H

#include "lessons/lesson.h"

/* Starts out as {0}. */
typedef struct {
    lesson_t **lessons;
    size_t count;
} course_t;

/* Each name is a shipped lesson's name or number, or a file. Free the course even on failure. */
bool course_open(course_t *course, const walsim_host_t *host, const char *const *names,
                 size_t count, failure_t *failure);

void course_free(course_t *course);

#endif
