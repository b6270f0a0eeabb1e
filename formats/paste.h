/*
 * A paste is a tool's output as it arrives in an email, a chat or a terminal log. paste_of removes
 * what was added on the way: reply quoting, indentation, unusual spaces, colour codes, box drawing,
 * HTML entities and quoted-printable encoding. The readers of the formats can then ignore all that.
 *
 * Wrapped lines stay wrapped. The patterns of scan.h match across line ends instead.
 */
#ifndef WALSIM_FORMATS_PASTE_H
#define WALSIM_FORMATS_PASTE_H

#include "base/io/text_file.h"
#include "base/place.h"

typedef struct {
    const char *source;       /* its name in messages, which the caller keeps alive */
    char *text;               /* no line begins or ends with a space, and the last ends with \n */
    char *layout;             /* the buffer that each line's `raw` points into */
    bool lacks_final_newline; /* so the last line of the input may be cut off */
    struct paste_line {
        const char *start;
        const char *raw; /* the line with its tabs and indentation, terminated by a NUL */
        int number;      /* in the original */
    } * lines;
    size_t line_count;
} paste_t;

paste_t paste_of(const text_t *text, const char *source);

void paste_free(paste_t *paste);

/* Returns the file and line of the original text for `at`, which points into the paste's text. */
place_t paste_place(const paste_t *paste, const char *at);

/* Reports bad input at the line of `at`. Always returns false. */
bool paste_fail(const paste_t *paste, const char *at, failure_t *failure, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/*
 * Whether the input ends at `at` with no newline. A number that ends there may have been cut off.
 */
bool paste_stops_at(const paste_t *paste, const char *at);

/* A copy of the text from `start` to `end` on one line, with single spaces. Free it with g_free. */
char *paste_unwrap(const char *start, const char *end);

/*
 * Whether the text is a file of "name = value" lines, like walsim's own. Comments are ignored,
 * since they may quote any tool's output.
 */
bool text_is_assignments(const text_t *text);

#endif
