/*
 * Lets other commands accept any text that walsim import does, in place of a runs or scenario file.
 */
#ifndef WALSIM_FORMATS_IMPORT_IMPORT_H
#define WALSIM_FORMATS_IMPORT_IMPORT_H

#include "formats/import/findings.h"
#include "formats/runs/runs.h"

/*
 * Appends the text's findings, unless it is a plain runs file. In that case it appends none, so
 * that the caller can read it with runs_parse, which keeps all of its columns.
 */
bool import_unless_runs_file(findings_t *findings, const text_t *text, const char *source,
                             notes_t *notes, failure_t *failure);

/*
 * Appends all the settings that the text implies, be it a scenario file or another tool's output.
 * Free the layer even on failure.
 */
bool import_settings(const text_t *text, const char *source, const walsim_host_t *host,
                     layer_t *layer, notes_t *notes, failure_t *failure);

#endif
