/* A page or a chart as one file, which holds its styles and its script and loads nothing else. */
#ifndef WALSIM_RENDER_PAGE_PAGE_H
#define WALSIM_RENDER_PAGE_PAGE_H

#include "formats/output_file.h"
#include "render/output.h"

/* Copies a file of the data directory's page/ folder to the stream. */
bool page_include(FILE *stream, const char *data_directory, const char *name, failure_t *failure);

/* Opens the file and writes up to its content. After a failure there is nothing to abandon. */
bool page_open(output_file_t *file, const char *path, const char *data_directory, const char *title,
               failure_t *failure);

/* Writes what follows the content, and commits or abandons the file. */
bool page_close(output_file_t *file, const char *data_directory, failure_t *failure);

/* Writes the columns that are for people, and frees the table. */
bool page_table(FILE *stream, output_table_t *table, failure_t *failure);

#endif
