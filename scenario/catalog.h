/*
 * The catalog knows the machines and workloads: the presets in the data directory, and the files
 * and shapes that users name. It loads each once. Scenarios point into it, so close it last.
 * Nothing here is safe in threads.
 */
#ifndef WALSIM_SCENARIO_CATALOG_H
#define WALSIM_SCENARIO_CATALOG_H

#include "scenario/layer.h"

typedef struct catalog catalog_t;
typedef struct loader loader_t;

typedef enum {
    PRESET_MACHINE,
    PRESET_WORKLOAD,
    PRESET_KIND_COUNT
} preset_kind_t;

/* A machine or a workload. */
typedef struct {
    const char *name;
    const char *description; /* "" when it has none */
    layer_t settings;        /* an assignment's comment is the source of its figure */
    script_t *script;        /* NULL for a machine */
} preset_t;

/* "machine" or "workload". */
const char *preset_kind_name(preset_kind_t kind);

/*
 * Takes the loader over. Remarks about the scenarios that are resolved go to `notes`, which may be
 * NULL. Returns NULL on failure.
 */
catalog_t *catalog_open(loader_t *loader, notes_t *notes, failure_t *failure);

void catalog_close(catalog_t *catalog);

notes_t *catalog_notes(const catalog_t *catalog);

/* Gives a name to a file's text, which is copied now and parsed when it is first used. */
bool catalog_define(catalog_t *catalog, preset_kind_t kind, const char *name, const char *text,
                    failure_t *failure);

/* The shipped presets of one kind, sorted by name. The array belongs to the catalog. */
bool catalog_list(catalog_t *catalog, preset_kind_t kind, const preset_t *const **presets,
                  size_t *count, failure_t *failure);

/* What `name` stands for, or NULL on failure. A path is first tried beside the file of `place`. */
const preset_t *catalog_get(catalog_t *catalog, preset_kind_t kind, const char *name, place_t place,
                            failure_t *failure);

/* Whether `name`, written at `place`, stands for a preset that catalog_get returned. */
bool catalog_name_means(const catalog_t *catalog, const char *name, place_t place,
                        const preset_t *preset);

/*
 * Builds a scenario from the defaults, its machine and workload, and the layers. A layer of a later
 * origin wins, and among those of one origin the later in the array. The layers may be freed
 * afterwards. A scenario that resolves also passes scenario_workload.
 */
bool scenario_resolve(catalog_t *catalog, const layer_t *const *layers, size_t layer_count,
                      scenario_t *scenario, failure_t *failure);

#endif
