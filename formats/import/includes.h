/* Reads a postgresql.conf as a server does: with the files that it includes. */
#ifndef WALSIM_FORMATS_IMPORT_INCLUDES_H
#define WALSIM_FORMATS_IMPORT_INCLUDES_H

#include "scenario/scenario_file.h"

typedef struct {
    includer_t includer; /* must be first, so that its address can be cast to includes_t */
    const char *encoding;
    failure_t *missing;
    notes_t *notes;
    int depth;
    int files_read;
} includes_t;

/*
 * A missing include file does not make the read fail, since the other settings can still be listed.
 * Instead, the first one is reported in `missing`, whose message must start out empty.
 */
includes_t includes_start(const char *encoding, failure_t *missing, notes_t *notes);

/* If the text is of a file called postgresql.conf, appends what its postgresql.auto.conf sets. */
bool auto_conf_read(includes_t *includes, const text_t *text, const char *source, layer_t *layer,
                    failure_t *failure);

/* Appends the file's settings, and then those of its postgresql.auto.conf. */
bool conf_file_read(includes_t *includes, const text_t *text, const char *source, layer_t *layer,
                    failure_t *failure);

#endif
