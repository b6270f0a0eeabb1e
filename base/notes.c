#include "base/notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NOTE_SIZE = 2048
};

static bool append(notes_t *notes, const char *line)
{
    char **lines = realloc(notes->lines, (notes->count + 1) * sizeof *lines);
    if (lines == NULL)
        return false;
    notes->lines = lines;
    lines[notes->count] = strdup(line);
    if (lines[notes->count] == NULL)
        return false;
    notes->count++;
    return true;
}

void notes_add(notes_t *notes, const char *format, ...)
{
    if (notes == NULL || notes->count > MOST_NOTES)
        return;

    char line[NOTE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->lines[i], line) == 0)
            return;
    if (!append(notes, notes->count < MOST_NOTES ? line : "further warnings are left out"))
        notes->lost = true;
}

const char *notes_take(notes_t *notes)
{
    if (notes == NULL)
        return NULL;
    if (notes->taken < notes->count)
        return notes->lines[notes->taken++];
    if (!notes->lost)
        return NULL;
    notes->lost = false;
    return "out of memory, so a warning was lost";
}

void notes_free(notes_t *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free(notes->lines[i]);
    free(notes->lines);
    *notes = (notes_t){0};
}
