/* Writing lessons as HTML, which web/page/course.js brings to life. */
#ifndef WALSIM_LESSONS_AUTHOR_H
#define WALSIM_LESSONS_AUTHOR_H

#include "lessons/attempt.h"

typedef struct {
    attempt_t attempt;
    FILE *stream;
    size_t number; /* of the lesson */
    int level;     /* of its heading */
    int exercises; /* so far */
    failure_t *failure;
} author_t;

bool author_lesson(author_t *author);

/* The lesson's exercises alone, each with the commands that answer it. */
bool author_exercises(author_t *author);

/* A paragraph, and a warning if its check fails. */
bool author_statement(author_t *author, const block_t *block);

/* author_pictures.c */
bool author_picture(author_t *author, const block_t *block);

/* author_goal.c: the goal, and the solution that follows it. */
bool author_goal(author_t *author, const block_t *block);

#endif
