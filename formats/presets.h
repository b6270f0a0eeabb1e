/* Machines and workloads from files. */
#ifndef WALSIM_FORMATS_PRESETS_H
#define WALSIM_FORMATS_PRESETS_H

#include "base/io/path.h"
#include "scenario/catalog.h"

/* Whether something exists at a path that starts at the program's directory. */
bool find_beside_program(const char *relative, path_t *found);

/*
 * $WALSIM_DATA if that is set; else the build tree's, beside the program; else ../share/walsim from
 * the program, so that an installation can be moved; else where configure was told to put it.
 */
path_t data_directory(void);

/*
 * A catalog of the directory's machines/NAME.machine and workloads/NAME.workload, and of the files
 * that users name. It keeps the two strings, of which `encoding` may be NULL. NULL on failure.
 */
catalog_t *catalog_of_files(const char *directory, const char *encoding, notes_t *notes,
                            failure_t *failure);

#endif
