/* A CSV file of results that an earlier, interrupted call may have begun. */
#ifndef WALSIM_CLI_RESUME_H
#define WALSIM_CLI_RESUME_H

#include "render/output.h"

/*
 * Opens the file to add to it, or creates it, and counts its rows. `settings` has the first columns
 * of all the rows that belong there. A file that has anything else is refused, and left as it is.
 * A last line that was cut short is removed. NULL on failure.
 */
FILE *resume_open(const char *path, const output_table_t *settings, size_t *rows,
                  failure_t *failure);

#endif
