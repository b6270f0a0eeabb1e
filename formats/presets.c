#include "formats/presets.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/preset_load.h"

typedef struct {
    loader_t loader;    /* first, so that it leads back here */
    walsim_host_t host; /* only its data directory and encoding */
} files_t;

path_t data_directory(void)
{
    const char *chosen = getenv("WALSIM_DATA");
    path_t path;

    if (chosen == NULL || *chosen == '\0')
        return path_installed("walsim-data", "share/walsim", INSTALLED_DATA_DIR);
    snprintf(path.text, sizeof path.text, "%s", chosen);
    return path;
}

/* Whether there is a file at the location's path, whose identity it then takes. */
static bool identify(location_t *location)
{
    struct stat status = {0};
    if (strcmp(location->path, "-") != 0 && stat(location->path, &status) != 0)
        return false;
    (void)snprintf(location->identity.text, sizeof location->identity.text, "file %ju:%ju",
                   (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return true;
}

/* A user's path is first tried beside the file that names it. */
static bool find(const loader_t *loader, preset_kind_t kind, place_t place, location_t *location)
{
    const char *slash = place.line > 0 && place.source != NULL ? strrchr(place.source, '/') : NULL;
    const char *name = location->name;

    if (location->kind == LOCATION_SHIPPED) {
        g_snprintf(location->path, sizeof location->path, "%s/%ss/%s.%s",
                   ((const files_t *)loader)->host.data_directory, preset_kind_name(kind), name,
                   preset_kind_name(kind));
        return identify(location);
    }
    if (slash != NULL && *name != '/') {
        g_snprintf(location->path, sizeof location->path, "%.*s/%s", (int)(slash - place.source),
                   place.source, name);
        if (identify(location))
            return true;
    }
    g_strlcpy(location->path, name, sizeof location->path);
    return identify(location);
}

static bool load(const loader_t *loader, catalog_t *catalog, preset_kind_t kind,
                 const location_t *location, preset_t *preset, failure_t *failure)
{
    return preset_load(&((const files_t *)loader)->host, catalog, kind, location, preset, failure);
}

static void close_files(loader_t *loader)
{
    for (int kind = 0; kind < PRESET_KIND_COUNT; kind++)
        free(loader->shipped[kind]);
    free(loader);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const word_t *)a)->text, ((const word_t *)b)->text);
}

/* Lists each NAME.machine or NAME.workload. */
static bool list_shipped(files_t *files, preset_kind_t kind, failure_t *failure)
{
    const path_t path =
        path_in(files->host.data_directory, kind == PRESET_MACHINE ? "machines" : "workloads");
    struct dirent **entries = NULL;
    const int count = scandir(path.text, &entries, NULL, NULL);
    size_t *listed = &files->loader.shipped_count[kind];

    if (count < 0)
        return fail(failure, FAILURE_SYSTEM, "%s: cannot read the presets: %s", path.text,
                    strerror(errno));
    word_t *names = files->loader.shipped[kind] = calloc((size_t)count + 1, sizeof *names);
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        const char *dot = strrchr(file, '.');
        if (names != NULL && *file != '.' && dot != NULL &&
            strcmp(dot + 1, preset_kind_name(kind)) == 0 && (size_t)(dot - file) < sizeof *names)
            names[(*listed)++] = word_of(file, (size_t)(dot - file));
        free(entries[i]);
    }
    free(entries);
    if (names == NULL)
        return fail_no_memory(failure);
    qsort(names, *listed, sizeof *names, compare_names);
    return true;
}

catalog_t *catalog_of_files(const char *directory, const char *encoding, notes_t *notes,
                            failure_t *failure)
{
    files_t *files = malloc(sizeof *files);

    if (files == NULL) {
        (void)fail_no_memory(failure);
        return NULL;
    }
    *files = (files_t){{.find = find, .load = load, .close = close_files},
                       {.data_directory = directory, .encoding = encoding}};
    if (list_shipped(files, PRESET_MACHINE, failure) &&
        list_shipped(files, PRESET_WORKLOAD, failure))
        return catalog_open(&files->loader, notes, failure);
    close_files(&files->loader);
    return NULL;
}
