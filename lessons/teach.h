/* The ways to take lessons. */
#ifndef WALSIM_LESSONS_TEACH_H
#define WALSIM_LESSONS_TEACH_H

#include "api/question.h"
#include "lessons/course.h"
#include "render/output.h"

#define TRY_IT "This repeats the lesson's first run. Change its options to try the exercises."
#define DOES_NOT_HOLD "This does not hold in this run:"

/* Unless `replies` is NULL, it waits there for the prediction, and before each answer. */
bool teach_in_text(const output_t *out, FILE *replies, const question_t *question,
                   const lesson_t *lesson, bool answers, failure_t *failure);

/* As one page, in which results and answers stay folded until they are asked for. */
bool teach_in_html(const question_t *question, const course_t *course, const char *path,
                   failure_t *failure);

/* As a site's pages: the contents, each lesson, the glossary and the plan for a class. */
bool teach_in_site(const question_t *question, const course_t *course, const char *directory,
                   failure_t *failure);

/* For programs: a row for each choice, claim and answer, with whether it holds. */
bool teach_in_rows(const output_t *out, const question_t *question, const course_t *course,
                   failure_t *failure);

#endif
