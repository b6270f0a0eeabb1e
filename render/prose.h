/* Sentences for people, as plain text or as Markdown. */
#ifndef WALSIM_RENDER_PROSE_H
#define WALSIM_RENDER_PROSE_H

#include "base/spelling.h"
#include "base/wrap.h"
#include "render/output.h"

/* Prints a paragraph: wrapped, or escaped for Markdown. Programs get nothing. */
void print_paragraph(const output_t *out, const char *text, ...)
    __attribute__((format(printf, 2, 3)));

/* The same after a blank line. An empty paragraph prints nothing at all. */
void print_apart(const output_t *out, const char *text, ...) __attribute__((format(printf, 2, 3)));

/* The blank line between paragraphs and tables. Programs get none. */
void print_gap(const output_t *out);

/* Prints text on one line, with nothing in it that Markdown would act on. Returns its width. */
size_t print_markdown(FILE *stream, const char *text);

/* What print_markdown would return. */
size_t markdown_width(const char *text);

/* "s" after any count but 1. */
static inline const char *plural(double count)
{
    return count == 1 ? "" : "s";
}

#endif
