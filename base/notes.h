/* Warnings and remarks that library code leaves for its caller to print. Not safe in threads. */
#ifndef WALSIM_BASE_NOTES_H
#define WALSIM_BASE_NOTES_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MOST_NOTES = 1000
};

/* Starts out as {0}. */
typedef struct {
    char **lines;
    size_t count;
    size_t taken;
    bool lost; /* there was no memory for one */
} notes_t;

/*
 * Adds a note, unless it was added before. `notes` may be NULL. A note that finds no memory, or
 * comes after MOST_NOTES others, is left out, and another one says so.
 */
void notes_add(notes_t *notes, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The oldest note not yet taken, or NULL. It has no "walsim:" before it and no newline. */
const char *notes_take(notes_t *notes);

void notes_free(notes_t *notes);

#endif
