/* The lines of a text that holds a table. */
#ifndef WALSIM_FORMATS_RUNS_LINE_H
#define WALSIM_FORMATS_RUNS_LINE_H

#include "formats/text_file.h"

/* A line without its newline. */
typedef struct {
    const char *start;
    size_t length;
    int number;
} text_line_t;

/* Moves to the next line. `line` starts out as {0}. */
bool line_next(const text_t *text, text_line_t *line);

/* The line without any of `characters` at its start. */
text_line_t line_without(text_line_t line, const char *characters);

/* Whether a line is empty, a rule, a code fence, psql's row count or Excel's "sep=;". */
bool line_is_decoration(text_line_t line);

#endif
