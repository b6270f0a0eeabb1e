/* Breaking UTF-8 text into lines, so that it can be pasted into a mail. */
#ifndef WALSIM_BASE_WRAP_H
#define WALSIM_BASE_WRAP_H

#include <stdio.h>

enum {
    PROSE_WIDTH = 76, /* leaves room for two levels of quoting */
    TABLE_WIDTH = 79,
};

/* The columns that `length` bytes take up. */
size_t text_width(const char *text, size_t length);

/* How many bytes of `text` make its first line: whole words, and at least one. */
size_t first_line_length(const char *text, size_t width);

/* Writes `length` bytes, with a space for each control character. */
void print_plain(FILE *stream, const char *text, size_t length);

/* Writes text and a newline. The cursor is at column `indent`, where later lines start too. */
void print_wrapped(FILE *stream, const char *text, size_t indent, size_t width);

#endif
