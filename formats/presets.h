/* Machines and workloads from files. */
#ifndef WALSIM_FORMATS_PRESETS_H
#define WALSIM_FORMATS_PRESETS_H

#include "base/io/path.h"
#include "scenario/catalog.h"

/* $WALSIM_DATA if that is set, and otherwise the data that belongs to this build of walsim. */
path_t data_directory(void);

/*
 * A catalog of the directory's machines/NAME.machine and workloads/NAME.workload, and of the files
 * that users name. It keeps the two strings, of which `encoding` may be NULL. NULL on failure.
 */
catalog_t *catalog_of_files(const char *directory, const char *encoding, notes_t *notes,
                            failure_t *failure);

#endif
