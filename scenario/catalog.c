#include "scenario/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "scenario/loader.h"
#include "scenario/scenario_file.h"
#include "scenario/script.h"

typedef struct entry {
    preset_t preset; /* first, so that a preset leads back to its entry */
    preset_kind_t kind;
    word_t identity;
    struct entry *older;
} entry_t;

struct catalog {
    loader_t *loader;
    notes_t *notes;
    const preset_t **lists[PRESET_KIND_COUNT];
    entry_t *newest;
};

catalog_t *catalog_open(loader_t *loader, notes_t *notes, failure_t *failure)
{
    catalog_t *catalog = malloc(sizeof *catalog);

    if (catalog != NULL) {
        *catalog = (catalog_t){.loader = loader, .notes = notes};
    } else {
        loader->close(loader);
        (void)fail_no_memory(failure);
    }
    return catalog;
}

static void entry_free(entry_t *entry)
{
    script_free(entry->preset.script);
    layer_free(&entry->preset.settings);
    free(entry);
}

void catalog_close(catalog_t *catalog)
{
    if (catalog == NULL)
        return;
    while (catalog->newest != NULL) {
        entry_t *older = catalog->newest->older;
        entry_free(catalog->newest);
        catalog->newest = older;
    }
    for (int kind = 0; kind < PRESET_KIND_COUNT; kind++)
        free(catalog->lists[kind]);
    for (definition_t *each = catalog->loader->definitions, *older = NULL; each != NULL;
         each = older) {
        older = each->older;
        free(each);
    }
    catalog->loader->close(catalog->loader);
    free(catalog);
}

bool catalog_define(catalog_t *catalog, preset_kind_t kind, const char *name, const char *text,
                    failure_t *failure)
{
    const size_t size = strlen(text) + 1;

    if (*name == '\0' || strlen(name) >= sizeof(word_t))
        return fail(failure, FAILURE_INPUT, "the name of a %s must have from 1 to %zu bytes",
                    preset_kind_name(kind), sizeof(word_t) - 1);

    definition_t *definition = malloc(sizeof *definition + size);
    if (definition == NULL)
        return fail_no_memory(failure);
    *definition = (definition_t){catalog->loader->definitions, kind, word_of(name, strlen(name))};
    memcpy(definition->text, text, size);
    catalog->loader->definitions = definition;
    return true;
}

notes_t *catalog_notes(const catalog_t *catalog)
{
    return catalog->notes;
}

bool machine_file_read(const text_t *text, const char *source, preset_t *machine, notes_t *notes,
                       failure_t *failure)
{
    statements_t statements;
    if (!statements_split(text, source, &statements, failure))
        return false;
    const bool ok =
        scenario_file_read(&statements, &machine->settings, &machine->description, notes, failure);
    statements_free(&statements);
    if (!ok)
        return false;

    for (size_t i = 0; i < machine->settings.count; i++) {
        const setting_id_t id = machine->settings.assignments[i].id;
        if (id == SETTING_MACHINE || setting(id)->group == GROUP_MACHINE)
            return true;
    }
    return fail(
        failure, FAILURE_INPUT,
        "%s: describes no machine: expected lines such as \"cores_per_socket = 32\", hwloc's "
        "XML, the output of lscpu or numactl --hardware, or a latency matrix",
        source);
}

/* A preset cannot choose the machine or the workload, except that a machine may build on one. */
static bool check_names(const entry_t *entry, failure_t *failure)
{
    const layer_t *settings = &entry->preset.settings;
    const assignment_t *name = layer_find(settings, SETTING_WORKLOAD);
    if (name == NULL && entry->kind == PRESET_WORKLOAD)
        name = layer_find(settings, SETTING_MACHINE);
    if (name == NULL)
        return true;
    return refuse_at(failure, name->place,
                     "a %s file cannot set %s; if this is a scenario file, pass it with --scenario",
                     preset_kind_name(entry->kind), setting(name->id)->name);
}

static bool load(catalog_t *catalog, const location_t *location, entry_t *entry, failure_t *failure)
{
    preset_t *preset = &entry->preset;
    *preset = (preset_t){.description = "", .settings = {.origin = ORIGIN_PRESET}};
    preset->name = pool_copy(&preset->settings.strings, location->name);
    if (preset->name == NULL)
        return fail_no_memory(failure);

    if (location->kind == LOCATION_SHAPE)
        return shape_add_to_layer(&location->shape, &preset->settings, failure);
    if (location->kind == LOCATION_INSTANCE) {
        preset->description = location->instance.processor;
        return instance_add_to_layer(&location->instance, &preset->settings, failure);
    }
    return catalog->loader->load(catalog->loader, catalog, entry->kind, location, preset,
                                 failure) &&
           check_names(entry, failure);
}

const preset_t *catalog_get(catalog_t *catalog, preset_kind_t kind, const char *name, place_t place,
                            failure_t *failure)
{
    location_t location;
    if (!locate(catalog->loader, kind, name, place, &location, failure)) {
        (void)fail_at_place(failure, place);
        return NULL;
    }
    for (const entry_t *entry = catalog->newest; entry != NULL; entry = entry->older)
        if (entry->kind == kind && strcmp(entry->identity.text, location.identity.text) == 0 &&
            strcmp(entry->preset.name, location.name) == 0)
            return &entry->preset;

    entry_t *entry = malloc(sizeof *entry);
    if (entry == NULL) {
        (void)fail_no_memory(failure);
        return NULL;
    }
    *entry = (entry_t){.kind = kind, .identity = location.identity};
    if (!load(catalog, &location, entry, failure)) {
        entry_free(entry);
        return NULL;
    }
    entry->older = catalog->newest;
    catalog->newest = entry;
    return &entry->preset;
}

bool catalog_name_means(const catalog_t *catalog, const char *name, place_t place,
                        const preset_t *preset)
{
    const entry_t *entry = (const entry_t *)preset;
    location_t location;
    failure_t ignored;
    return strcmp(name, preset->name) == 0 ||
           (locate(catalog->loader, entry->kind, name, place, &location, &ignored) &&
            strcmp(location.identity.text, entry->identity.text) == 0);
}

bool catalog_list(catalog_t *catalog, preset_kind_t kind, const preset_t *const **presets,
                  size_t *count, failure_t *failure)
{
    const size_t shipped = catalog->loader->shipped_count[kind];
    if (catalog->lists[kind] == NULL)
        catalog->lists[kind] = calloc(shipped + 1, sizeof(const preset_t *));
    const preset_t **list = catalog->lists[kind];
    if (list == NULL)
        return fail_no_memory(failure);

    for (size_t i = 0; i < shipped; i++) {
        list[i] = catalog_get(catalog, kind, catalog->loader->shipped[kind][i].text, (place_t){0},
                              failure);
        if (list[i] == NULL)
            return false;
    }
    *presets = list;
    *count = shipped;
    return true;
}
