/* Sentences for people, wrapped so that they can be pasted into a mail. */
#ifndef WALSIM_RENDER_PROSE_H
#define WALSIM_RENDER_PROSE_H

#include <stdio.h>

#include "base/spelling.h"
#include "render/output.h"

enum {
    PROSE_WIDTH = 76, /* leaves room for two levels of quoting */
    TABLE_WIDTH = 79,
};

/* Prints a paragraph: wrapped, escaped for Markdown, or for programs not. */
void print_paragraph(const output_t *out, const char *text, ...)
    __attribute__((format(printf, 2, 3)));

/* The blank line between paragraphs and tables. Programs get none. */
void print_gap(const output_t *out);

/* Prints text and a newline. The cursor is at column `indent`, where later lines start too. */
void print_wrapped(FILE *stream, const char *text, size_t indent, size_t width);

/* Prints text on one line, with nothing in it that Markdown would act on. Returns its width. */
size_t print_markdown(FILE *stream, const char *text);

/* What print_markdown would return. */
size_t markdown_width(const char *text);

/* The columns that `length` bytes of UTF-8 take up. */
size_t text_width(const char *text, size_t length);

/* How many bytes of `text` make its first line: whole words, and at least one. */
size_t first_line_length(const char *text, size_t width);

/* Prints `length` bytes, with a space for each control character. */
void print_plain(FILE *stream, const char *text, size_t length);

#endif
