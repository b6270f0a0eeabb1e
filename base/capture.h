/* A stream whose bytes end up in a string. */
#ifndef WALSIM_BASE_CAPTURE_H
#define WALSIM_BASE_CAPTURE_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/failure.h"
#include "base/table.h"

/* It must not be moved while it is open. */
typedef struct {
    FILE *stream;
    char *text;
    size_t length;
} capture_t;

static inline bool capture_open(capture_t *capture, failure_t *failure)
{
    *capture = (capture_t){0};
    capture->stream = open_memstream(&capture->text, &capture->length);
    errno = 0; /* ENOMEM is the only sign that such a stream has dropped something */
    return capture->stream != NULL || fail_no_memory(failure);
}

/* Returns the text, which the caller frees, or NULL if there was not enough memory for it. */
static inline char *capture_close(capture_t *capture, failure_t *failure)
{
    if (fclose(capture->stream) == 0 && capture->text != NULL && errno != ENOMEM)
        return capture->text;
    free(capture->text);
    fail_no_memory(failure);
    return NULL;
}

/* Closes it, and puts the text into a table. */
static inline bool capture_put(capture_t *capture, walsim_table_t *table, const char *column,
                               failure_t *failure)
{
    char *text = capture_close(capture, failure);
    const bool captured = text != NULL;

    table_put(table, column, cell_text(text));
    free(text);
    return captured;
}

#endif
