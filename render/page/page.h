/* An HTML page. One that stands alone holds its styles and scripts, and loads nothing else. */
#ifndef WALSIM_RENDER_PAGE_PAGE_H
#define WALSIM_RENDER_PAGE_PAGE_H

#include "base/io/output_file.h"
#include "render/output.h"
#include "sim/trace/recording.h"

/* Copies a file of the data directory's page/ folder to the stream, without a module's imports. */
bool page_include(FILE *stream, const char *data_directory, const char *name, failure_t *failure);

typedef struct {
    output_file_t file;
    const char *data_directory;
    const char *script; /* in a site, the page's module; NULL in a page that stands alone */
} page_t;

/* Opens the file and writes up to its content. After a failure there is nothing to abandon. */
bool page_open(page_t *page, const char *path, const char *title, failure_t *failure);

/* Commits the file, with what follows the content, if that was `written`. Else abandons it. */
bool page_close(page_t *page, bool written, failure_t *failure);

/* A recording, which replay.js plays. A page can hold several. */
void page_replay(FILE *stream, const recording_t *recording);

/* Writes the columns that are for people, and frees the table. */
bool page_table(FILE *stream, output_table_t *table, failure_t *failure);

#endif
