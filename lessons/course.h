/* What a course is made of, and the words that its text and its pages share. */
#ifndef WALSIM_LESSONS_COURSE_H
#define WALSIM_LESSONS_COURSE_H

#include "lessons/lesson.h"
#include "lessons/teach.h"

#define DOES_NOT_HOLD "The next paragraph does not hold in this run:"

struct course {
    lesson_t **lessons;
    size_t count;
};

#endif
