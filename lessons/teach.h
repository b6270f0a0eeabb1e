/* The ways to take lessons. The question holds the settings and the options that the user gave. */
#ifndef WALSIM_LESSONS_TEACH_H
#define WALSIM_LESSONS_TEACH_H

#include "base/failure.h"
#include "render/output.h"

/* Some lessons: those that are named, or all that come with walsim. */
typedef struct course course_t;

/* Each name is the name or the number of a lesson, or a file. NULL on failure. */
course_t *course_open(const walsim_t *walsim, const char *const *names, size_t count,
                      failure_t *failure);

void course_free(course_t *course);

/* Adds a row for each lesson. */
void course_list(const course_t *course, walsim_table_t *table);

/* Unless `replies` is NULL, it waits there for the prediction, and before each answer. */
bool teach_in_text(const output_t *out, FILE *replies, const walsim_question_t *question,
                   const course_t *course, bool answers, failure_t *failure);

/* As one page, in which results and answers stay folded until they are asked for. */
bool teach_in_html(const walsim_question_t *question, const course_t *course, const char *path,
                   bool has_answers, failure_t *failure);

/* As a site's pages: the contents, each lesson, the glossary, the exercises and a class's plan. */
bool teach_in_site(const walsim_question_t *question, const course_t *course, const char *directory,
                   bool has_answers, failure_t *failure);

/* For programs: a row for each choice, claim and answer, with whether it holds. */
bool teach_in_rows(const output_t *out, const walsim_question_t *question, const course_t *course,
                   failure_t *failure);

#endif
