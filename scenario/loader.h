/*
 * Where machines and workloads come from. This folder opens no file: it asks a loader, such as the
 * one in formats/.
 */
#ifndef WALSIM_SCENARIO_LOADER_H
#define WALSIM_SCENARIO_LOADER_H

#include <limits.h>

#include "scenario/catalog.h"
#include "scenario/instance.h"

typedef enum {
    LOCATION_SHIPPED,
    LOCATION_FILE, /* the user's */
    LOCATION_TEXT, /* that the calling program has defined */
    LOCATION_SHAPE,
    LOCATION_INSTANCE,
    LOCATION_HOST,
} location_kind_t;

typedef struct {
    location_kind_t kind;
    char name[PATH_MAX]; /* what results call it */
    word_t identity;     /* the same for all names of one thing, such as 64 and 1x32x2 */
    char path[PATH_MAX];
    const char *text; /* of a LOCATION_TEXT, and otherwise NULL */
    shape_t shape;
    instance_t instance;
} location_t;

/* A machine or a workload that was given as text. */
typedef struct definition {
    struct definition *older;
    preset_kind_t kind;
    word_t name;
    char text[];
} definition_t;

struct loader {
    definition_t *definitions;          /* the newest first; they belong to the catalog */
    word_t *shipped[PRESET_KIND_COUNT]; /* their names, sorted */
    size_t shipped_count[PRESET_KIND_COUNT];
    /* Gives a named location its path and identity, or else sets errno. `place` is who names it. */
    bool (*find)(const loader_t *loader, preset_kind_t kind, place_t place, location_t *location);
    /* Fills in the preset of a file, a text or the host. It may get other presets from the catalog.
     */
    bool (*load)(const loader_t *loader, catalog_t *catalog, preset_kind_t kind,
                 const location_t *location, preset_t *preset, failure_t *failure);
    void (*close)(loader_t *loader);
};

/* Finds what a name stands for, without reading it. A failure does not name the place. */
bool locate(const loader_t *loader, preset_kind_t kind, const char *name, place_t place,
            location_t *location, failure_t *failure);

/* Fills in a machine's settings and description from its file. Free them even on failure. */
bool machine_file_read(const text_t *text, const char *source, preset_t *machine, notes_t *notes,
                       failure_t *failure);

#endif
