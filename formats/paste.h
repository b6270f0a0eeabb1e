/*
 * A paste is a tool's output as it arrives in a mail, a chat or a terminal's log. Opening one
 * undoes what the journey did: quote marks, indentation, odd spaces, colours, box drawing, HTML's
 * entities and quoted-printable. Wrapped lines stay wrapped; the patterns of scan.h cross them.
 */
#ifndef WALSIM_FORMATS_PASTE_H
#define WALSIM_FORMATS_PASTE_H

#include "base/io/text_file.h"
#include "base/place.h"

typedef struct {
    const char *source; /* its name in messages, which the caller keeps alive */
    char *text;         /* no line begins or ends with a space, and the last ends with \n */
    char *layout;       /* what `raw` points into */
    bool ends_in_line;  /* the original did not end its last line, which may thus be cut short */
    struct paste_line {
        const char *start;
        const char *raw; /* the same with its tabs and its indentation, ended by a NUL */
        int number;      /* in the original */
    } * lines;
    size_t line_count;
} paste_t;

paste_t paste_of(const text_t *text, const char *source);

void paste_free(paste_t *paste);

/* Where in the original `at`, a pointer into the paste's text, came from. */
place_t paste_place(const paste_t *paste, const char *at);

/* Records bad input at the line of `at`. Returns false. */
bool paste_fail(const paste_t *paste, const char *at, failure_t *failure, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Whether the original stops right at `at`, so that a number that ends there may have been longer.
 */
bool paste_stops_at(const paste_t *paste, const char *at);

/* A copy of the text from `start` to `end` on one line, with single spaces. Free it with g_free. */
char *paste_unwrap(const char *start, const char *end);

/* Whether it is a file of "name = value" lines, such as ours. Its comments may quote any tool. */
bool text_is_assignments(const text_t *text);

#endif
