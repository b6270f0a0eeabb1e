/* Writing HTML and SVG so that a user's text stays text. */
#ifndef WALSIM_RENDER_PAGE_MARKUP_H
#define WALSIM_RENDER_PAGE_MARKUP_H

#include <stdio.h>

/* As fprintf, but what %s inserts is escaped. Besides %s it knows %d, %zu, %.Nf and %%. */
void markup(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Text for an element or a quoted attribute. What XML forbids in it becomes U+FFFD. */
void markup_text(FILE *stream, const char *text, size_t length);

/* The same, with what stands between `backquotes` set as code. */
void markup_prose(FILE *stream, const char *text);

#endif
