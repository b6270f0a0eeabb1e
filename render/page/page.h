/* An HTML page. One that stands alone holds its styles and scripts, and loads nothing else. */
#ifndef WALSIM_RENDER_PAGE_PAGE_H
#define WALSIM_RENDER_PAGE_PAGE_H

#include "base/io/output_file.h"
#include "base/io/path.h"
#include "base/table.h"

/* Where the pages' styles, scripts and fragments are installed. Their source is web/page/. */
path_t page_directory(void);

/* Copies one of those files to the stream. */
bool page_include(FILE *stream, const char *name, failure_t *failure);

typedef struct {
    output_file_t file;
    const char *script; /* in a site, the page's module; NULL in a page that stands alone */
} page_t;

/* Opens the file and writes up to its content. After a failure there is nothing to abandon. */
bool page_open(page_t *page, const char *path, const char *title, failure_t *failure);

/* Commits the file, with what follows the content, if that was `written`. Else abandons it. */
bool page_close(page_t *page, bool written, failure_t *failure);

/* A recording, as the JSON that replay.js plays. A page can hold several. */
void page_replay(FILE *stream, const char *recording);

/* Writes a view, and frees it. */
bool page_table(FILE *stream, walsim_table_t *view, failure_t *failure);

#endif
