/* Writing lessons as HTML, which web/page/course.js brings to life. */
#ifndef WALSIM_LESSONS_HTML_H
#define WALSIM_LESSONS_HTML_H

#include "lessons/attempt.h"

typedef struct {
    attempt_t attempt;
    FILE *stream;
    size_t number; /* of the lesson */
    int level;     /* of its heading */
    int exercises; /* so far */
    failure_t *failure;
} lesson_writer_t;

bool write_lesson_html(lesson_writer_t *writer);

/* The lesson's exercises alone, each with the commands that answer it. */
bool write_exercises_html(lesson_writer_t *writer);

/* A paragraph, after a warning if its check fails. */
bool write_statement_html(lesson_writer_t *writer, const block_t *block);

/* html_pictures.c */
bool write_picture_html(lesson_writer_t *writer, const block_t *block);

/* html_goal.c: the goal, and the solution that follows it. */
bool write_goal_html(lesson_writer_t *writer, const block_t *block);

#endif
