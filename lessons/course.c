#include "lessons/course.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/handle.h"
#include "base/spelling.h"
#include "base/table.h"

static bool add_lesson(course_t *course, const char *path, const char *encoding, failure_t *failure)
{
    lesson_t **grown = realloc(course->lessons, (course->count + 1) * sizeof(lesson_t *));

    if (grown == NULL)
        return fail_no_memory(failure);
    course->lessons = grown;
    grown[course->count] = lesson_read(path, encoding, failure);
    if (grown[course->count] == NULL)
        return false;
    course->count++;
    return true;
}

static int is_lesson(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && ending != NULL && strcmp(ending, LESSON_ENDING) == 0;
}

/* In the order of their files' names. */
static bool add_shipped(course_t *course, const char *data_directory, failure_t *failure)
{
    char path[PATH_MAX];
    struct dirent **entries = NULL;
    bool added = true;

    snprintf(path, sizeof path, "%s/lessons", data_directory);
    const int count = scandir(path, &entries, is_lesson, alphasort);
    if (count < 0)
        return fail(failure, FAILURE_SYSTEM, "cannot read the lessons in %s: %s", path,
                    strerror(errno));
    for (int i = 0; i < count; i++) {
        snprintf(path, sizeof path, "%s/lessons/%s", data_directory, entries[i]->d_name);
        added = added && add_lesson(course, path, NULL, failure);
        free(entries[i]);
    }
    free(entries);
    return added;
}

static bool add_named(course_t *course, const course_t *shipped, const char *name,
                      const char *encoding, failure_t *failure)
{
    nearest_t nearest = {.word = name};

    for (size_t i = 0; i < shipped->count; i++) {
        const lesson_t *lesson = shipped->lessons[i];
        if (same_name(lesson->name, name) ||
            (name[strspn(name, DIGITS)] == '\0' && strtoul(name, NULL, 10) == i + 1))
            return add_lesson(course, lesson->source, NULL, failure);
        nearest_offer(&nearest, lesson->name);
    }
    if (strpbrk(name, "./") != NULL || strcmp(name, "-") == 0)
        return add_lesson(course, name, encoding, failure);
    return fail(failure, FAILURE_INPUT, "unknown lesson \"%s\"%s", name,
                nearest.best != NULL ? did_you_mean(nearest.best).text : "; see walsim lesson");
}

static void free_lessons(course_t *course)
{
    for (size_t i = 0; i < course->count; i++)
        lesson_free(course->lessons[i]);
    free(course->lessons);
}

static bool add_all(course_t *course, const walsim_host_t *host, const char *const *names,
                    size_t count, failure_t *failure)
{
    course_t shipped = {0};

    if (count == 0)
        return add_shipped(course, host->data_directory, failure);

    bool opened = add_shipped(&shipped, host->data_directory, failure);
    for (size_t i = 0; opened && i < count; i++)
        opened = add_named(course, &shipped, names[i], host->encoding, failure);
    free_lessons(&shipped);
    return opened;
}

course_t *course_open(const walsim_t *walsim, const char *const *names, size_t count,
                      failure_t *failure)
{
    course_t *course = calloc(1, sizeof *course);

    if (course != NULL ? add_all(course, &walsim->host, names, count, failure)
                       : fail_no_memory(failure))
        return course;
    course_free(course);
    return NULL;
}

void course_free(course_t *course)
{
    if (course != NULL)
        free_lessons(course);
    free(course);
}

void course_list(const course_t *course, walsim_table_t *table)
{
    for (size_t i = 0; i < course->count; i++) {
        table_add_row(table);
        table_put(table, "number", cell_exact((double)i + 1));
        table_put(table, "name", cell_text(course->lessons[i]->name));
        table_put(table, "title", cell_text(course->lessons[i]->title));
        table_put(table, "summary", cell_text(course->lessons[i]->summary));
    }
}
