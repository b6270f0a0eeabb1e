/*
 * Reading a lesson. An entry is `KEYWORD ARGUMENT: TEXT`, and goes on in the indented lines below
 * it. Scenario files' statements would not do, because # and ' are ordinary in prose.
 */
#include "lessons/lesson.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/io/text_file.h"
#include "base/spelling.h"
#include "lessons/entry.h"

bool lesson_find_run(const lesson_t *lesson, const char *name, int *run, failure_t *failure)
{
    nearest_t nearest = {.word = name};

    for (*run = 0; *run < lesson->run_count; ++*run) {
        if (strcmp(lesson->runs[*run].name.text, name) == 0)
            return true;
        nearest_offer(&nearest, lesson->runs[*run].name.text);
    }
    return fail(failure, FAILURE_INPUT, "no run above is called \"%s\"%s", name,
                did_you_mean(nearest.best).text);
}

/* Adds the line's words, with one plain space between any two. */
static bool add_line(char *entry, const char *line, failure_t *failure)
{
    if (strlen(entry) + 1 + strlen(line) >= PARAGRAPH_SIZE)
        return fail(failure, FAILURE_INPUT, "an entry is longer than %d bytes", PARAGRAPH_SIZE - 1);

    char *end = entry + strlen(entry);
    for (bool spaced = true; *line != '\0';) {
        const size_t space = space_length(line);
        if (space == 0 && spaced && end > entry)
            *end++ = ' ';
        if (space == 0)
            *end++ = *line;
        spaced = space > 0;
        line += spaced ? space : 1;
    }
    *end = '\0';
    return true;
}

static bool read_entries(lesson_t *lesson, char *rest, failure_t *failure)
{
    char entry[PARAGRAPH_SIZE] = "";
    place_t place = {lesson->source, 0};

    for (int number = 1; rest != NULL; number++) {
        const char *line = strsep(&rest, "\n");
        const char *start = line;
        while (space_length(start) > 0)
            start += space_length(start);
        if (*start == '\0' || *line == '#')
            continue;
        if (start == line || *entry == '\0') {
            if (*entry != '\0' && !entry_read(lesson, entry, place, failure))
                return false;
            *entry = '\0';
            place.line = number;
        }
        if (!add_line(entry, start, failure))
            return fail_at_place(failure, place);
    }
    return *entry == '\0' || entry_read(lesson, entry, place, failure);
}

/* What is wrong with a block, given what follows it, or NULL. */
static const char *find_fault(const lesson_t *lesson, int index)
{
    const block_t *block = &lesson->blocks[index];
    const bool answered = index + 1 < lesson->block_count && block[1].kind == BLOCK_ANSWER;

    if ((block->kind == BLOCK_CHOICE || block->kind == BLOCK_CLAIM) && block->check == NULL)
        return "this needs a \"check:\" after it";
    if (block->kind == BLOCK_GOAL &&
        (index + 1 == lesson->block_count || block[1].kind != BLOCK_SOLUTION))
        return "this needs a \"knob\", a \"target:\" and a \"solution\" after it";
    if (block->kind == BLOCK_ASK && lesson->choice_count < 2)
        return "a question needs at least two choices";
    return block->kind == BLOCK_EXERCISE && !answered ? "this needs an \"answer:\" after it" : NULL;
}

static bool check_whole(const lesson_t *lesson, failure_t *failure)
{
    if (lesson->title == NULL || lesson->question < 0 || lesson->first_claim < 0)
        return fail(failure, FAILURE_INPUT,
                    "%s: a lesson needs a \"title:\", an \"ask:\" and a \"claim:\"",
                    lesson->source);
    for (int i = 0; i < lesson->block_count; i++) {
        const char *fault = find_fault(lesson, i);
        if (fault != NULL) {
            fail(failure, FAILURE_INPUT, "%s", fault);
            return fail_at_place(failure, lesson->blocks[i].place);
        }
    }
    return true;
}

/* "lessons/3-reservation.lesson" is called "reservation". */
static word_t name_of(const char *path)
{
    const char *name = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const size_t digits = strspn(name, DIGITS);
    word_t word;

    name += digits > 0 && name[digits] == '-' ? digits + 1 : 0;
    const char *ending = strstr(name, LESSON_ENDING);
    snprintf(word.text, sizeof word.text, "%.*s",
             (int)(ending != NULL ? (size_t)(ending - name) : strlen(name)), name);
    return word;
}

static bool read_into(lesson_t *lesson, const char *path, const char *encoding, failure_t *failure)
{
    text_t text;

    lesson->settings.origin = ORIGIN_FILE;
    lesson->summary = "";
    lesson->question = lesson->first_claim = -1;
    lesson->source = pool_copy(&lesson->strings, text_source_name(path));
    lesson->name = pool_copy(&lesson->strings, name_of(path).text);
    if (lesson->source == NULL || lesson->name == NULL)
        return fail_no_memory(failure);
    if (!text_read(path, encoding, &text, failure))
        return false;
    const bool read = read_entries(lesson, text.bytes, failure) && check_whole(lesson, failure);
    text_free(&text);
    return read;
}

lesson_t *lesson_read(const char *path, const char *encoding, failure_t *failure)
{
    lesson_t *lesson = calloc(1, sizeof *lesson);

    if (lesson == NULL)
        fail_no_memory(failure);
    else if (read_into(lesson, path, encoding, failure))
        return lesson;
    lesson_free(lesson);
    return NULL;
}

void lesson_free(lesson_t *lesson)
{
    if (lesson == NULL)
        return;
    for (int i = 0; i < lesson->run_count; i++)
        layer_free(&lesson->runs[i].settings);
    for (int i = 0; i < lesson->goal.knob_count; i++)
        layer_free(&lesson->goal.knobs[i].values);
    layer_free(&lesson->settings);
    pool_free(&lesson->strings);
    free(lesson);
}
