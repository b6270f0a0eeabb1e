/* Writing lessons as HTML, which web/page/course.js brings to life. */
#ifndef WALSIM_LESSONS_HTML_H
#define WALSIM_LESSONS_HTML_H

#include "lessons/attempt.h"

typedef struct {
    attempt_t attempt;
    FILE *stream;
    size_t number;    /* of the lesson */
    int level;        /* of its heading */
    int exercises;    /* so far */
    bool has_answers; /* to the exercises and the goal */
    failure_t *failure;
} lesson_writer_t;

bool write_lesson_html(lesson_writer_t *writer);

/* The lesson's exercises alone, for a sheet of them. */
bool write_exercises_html(lesson_writer_t *writer);

/* Under which a browser remembers the student's progress. It differs from seed to seed. */
phrase_t progress_key(const question_t *question, const lesson_t *lesson);

/* A paragraph, after a warning if its check fails. */
bool write_statement_html(lesson_writer_t *writer, const block_t *block);

/* html_pictures.c */
bool write_picture_html(lesson_writer_t *writer, const block_t *block);
bar_t bar_of_result(spelling_t label, const result_t *result, metric_t metric);

/* Says how to read a chart of a column. */
void write_chart_note(FILE *stream, metric_t metric);

/* html_trial.c: the forms in which a student tries for a goal, or works an exercise. */
bool write_goal_trial(lesson_writer_t *writer, const block_t *goal);
bool write_exercise_trial(lesson_writer_t *writer, const block_t *exercise);

/* html_terms.c: the glossary, and hidden behind it the meanings of the settings and columns. */
bool write_terms_html(walsim_t *walsim, FILE *stream, bool with_names, failure_t *failure);

#endif
