/*
 * Other tools' output, as the runs, settings and workloads that walsim works with.
 *
 * A command that reads its own kind of file first asks whether the text is another tool's. The
 * question itself fails only without memory.
 */
#ifndef WALSIM_FORMATS_IMPORT_IMPORT_H
#define WALSIM_FORMATS_IMPORT_IMPORT_H

#include "formats/runs/runs.h"

/* Whether the text is another tool's output, even cut off or without a run. A runs file is not. */
bool import_has_runs(const text_t *text, bool *has, failure_t *failure);

/*
 * A row for each benchmark run, with the settings and the machine that the text gives beside it.
 * After a failure there is nothing to free.
 */
bool import_runs(const text_t *text, const char *source, runs_t *runs, notes_t *notes,
                 failure_t *failure);

/*
 * Whether the text is another tool's output, even cut off. A scenario file is not, nor is a
 * postgresql.conf, unless it is quoted in a mail, printed as a table or has a fork's lock count.
 */
bool import_has_settings(const text_t *text, bool *has, failure_t *failure);

/* Appends all the settings that the text implies. Free the layer even on failure. */
bool import_settings(const text_t *text, const char *source, layer_t *layer, notes_t *notes,
                     failure_t *failure);

#endif
