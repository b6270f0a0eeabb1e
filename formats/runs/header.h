/* Finds the header of a runs file, and with it what separates the cells. */
#ifndef WALSIM_FORMATS_RUNS_HEADER_H
#define WALSIM_FORMATS_RUNS_HEADER_H

#include "base/notes.h"
#include "formats/runs/line.h"

/* Having none is a failure, which names the columns that stand in its place. */
bool header_find(const text_t *text, const char *source, text_line_t *line, char *delimiter,
                 notes_t *notes, failure_t *failure);

/* Whether the text has a header with a `tps` column. Fails only without memory. */
bool header_has_tps(const text_t *text, bool *has, failure_t *failure);

#endif
