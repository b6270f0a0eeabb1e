/* Reads a workload, or a machine in any of the forms in which tools describe one. */
#ifndef WALSIM_FORMATS_PRESET_LOAD_H
#define WALSIM_FORMATS_PRESET_LOAD_H

#include "scenario/loader.h"

/* Does the work of a loader's `load`. Of `host` it uses the data directory and the encoding. */
bool preset_load(const walsim_host_t *host, catalog_t *catalog, preset_kind_t kind,
                 const location_t *location, preset_t *preset, failure_t *failure);

#endif
