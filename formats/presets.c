#include "formats/presets.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/io/text_file.h"
#include "formats/import/convert.h"
#include "formats/topology/topology.h"
#include "scenario/loader.h"
#include "scenario/script.h"

typedef struct {
    loader_t loader; /* first, so that it leads back here */
    const char *directory;
    const char *encoding;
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
                   ((const files_t *)loader)->directory, preset_kind_name(kind), name,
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

/* Takes other tools' accounts of a machine, or this host's when `surveys` is NULL. */
static bool read_topology(const files_t *files, catalog_t *catalog, const surveys_t *surveys,
                          layer_t *settings, failure_t *failure)
{
    cost_choice_t costs = {.directory = files->directory};
    notes_t *notes = catalog_notes(catalog);
    const bool ok = surveys == NULL
                        ? topology_of_host(settings, &costs, notes, failure)
                        : topology_of_surveys(surveys, settings, &costs, notes, failure);
    if (!ok || *costs.preset == '\0')
        return ok;
    const preset_t *similar =
        catalog_get(catalog, PRESET_MACHINE, costs.preset, (place_t){0}, failure);
    return similar != NULL && topology_borrow_costs(settings, &similar->settings, failure);
}

/* A mail with lscpu's output may have a disk's figures or a container's quota too. */
static bool append_devices(const findings_t *findings, layer_t *settings, failure_t *failure)
{
    for (const finding_t *each = findings->items; each < findings->items + findings->count; each++)
        for (size_t i = 0; i < each->settings.count; i++)
            if (setting(each->settings.assignments[i].id)->group == GROUP_MACHINE &&
                !layer_append(settings, each->settings.assignments[i], failure))
                return false;
    return true;
}

static bool read_machine(const files_t *files, catalog_t *catalog, const text_t *text,
                         const char *source, preset_t *preset, failure_t *failure)
{
    findings_t findings = {.host.encoding = files->encoding};
    notes_t *notes = catalog_notes(catalog);
    notes_t remarks = {0};
    surveys_t surveys = {0};
    bool ok = findings_search(&findings, text, source, &remarks, failure) &&
              convert_to_surveys(&findings, &surveys, failure);

    for (const char *remark; surveys.count > 0 && (remark = notes_take(&remarks)) != NULL;)
        notes_add(notes, "%s", remark);
    if (ok && surveys.count > 0)
        ok = read_topology(files, catalog, &surveys, &preset->settings, failure) &&
             append_devices(&findings, &preset->settings, failure);
    else if (ok && findings.count > 0 &&
             (findings.items[0].kind != FINDING_SETTINGS || !findings.items[0].is_file))
        ok = fail(failure, FAILURE_INPUT,
                  "%s: describes no machine, as it has %s and no processor; it can be given to "
                  "--scenario",
                  source, findings.items[0].tool);
    else if (ok)
        ok = machine_file_read(text, source, preset, notes, failure);
    notes_free(&remarks);
    findings_free(&findings);
    return ok;
}

static bool load(const loader_t *loader, catalog_t *catalog, preset_kind_t kind,
                 const location_t *location, preset_t *preset, failure_t *failure)
{
    const files_t *files = (const files_t *)loader;
    const char *given = location->text;
    const char *source = given != NULL ? preset->name : text_source_name(location->path);
    text_t text;

    if (location->kind == LOCATION_HOST)
        return read_topology(files, catalog, NULL, &preset->settings, failure);
    if (given != NULL ? !text_decode(given, strlen(given), NULL, source, &text, failure)
                      : !text_read(location->path, files->encoding, &text, failure))
        return false;
    const bool ok = kind == PRESET_WORKLOAD
                        ? script_read(&text, source, preset, catalog_notes(catalog), failure)
                        : read_machine(files, catalog, &text, source, preset, failure);
    text_free(&text);
    return ok;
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
        path_in(files->directory, kind == PRESET_MACHINE ? "machines" : "workloads");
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
    *files = (files_t){{.find = find, .load = load, .close = close_files}, directory, encoding};
    if (list_shipped(files, PRESET_MACHINE, failure) &&
        list_shipped(files, PRESET_WORKLOAD, failure))
        return catalog_open(&files->loader, notes, failure);
    close_files(&files->loader);
    return NULL;
}
