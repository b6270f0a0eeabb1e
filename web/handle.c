/* A handle without files: the page gives it the texts of the presets, and of a scenario. */
#include <errno.h>
#include <string.h>

#include "api/question.h"
#include "base/wasm.h"
#include "scenario/loader.h"
#include "scenario/script.h"

IMPORTED("host", "warning") void host_warning(void *context, const char *text);
IMPORTED("host", "progress")
void host_progress(void *context, const char *stage, size_t done, size_t planned);
/* Both give a string from malloc. The names are sorted, and NULL follows the last. */
IMPORTED("host", "preset_name") char *host_preset_name(preset_kind_t kind, size_t index);
IMPORTED("host", "preset_text") char *host_preset_text(preset_kind_t kind, const char *name);

static bool find(const loader_t *loader, preset_kind_t kind, place_t place, location_t *location)
{
    (void)loader;
    (void)kind;
    (void)place;
    location->identity = word_of(location->name, strlen(location->name));
    errno = ENOTSUP;
    return location->kind == LOCATION_SHIPPED;
}

static bool load(const loader_t *loader, catalog_t *catalog, preset_kind_t kind,
                 const location_t *location, preset_t *preset, failure_t *failure)
{
    (void)loader;
    if (location->kind != LOCATION_SHIPPED)
        return fail(failure, FAILURE_INPUT,
                    "a page cannot see this host; give its shape, such as 1x8x2");

    text_t text = {.bytes = host_preset_text(kind, location->name)};
    text.length = strlen(text.bytes);
    const bool read = (kind == PRESET_WORKLOAD ? script_read : machine_file_read)(
        &text, preset->name, preset, catalog_notes(catalog), failure);
    text_free(&text);
    return read;
}

static void close_loader(loader_t *loader)
{
    for (int kind = 0; kind < PRESET_KIND_COUNT; kind++)
        free(loader->shipped[kind]);
    free(loader);
}

static bool list_presets(loader_t *loader, preset_kind_t kind)
{
    size_t *count = &loader->shipped_count[kind];

    for (char *name; (name = host_preset_name(kind, *count)) != NULL; free(name)) {
        word_t *names = realloc(loader->shipped[kind], (*count + 1) * sizeof *names);

        if (names == NULL) {
            free(name);
            return false;
        }
        names[(*count)++] = word_of(name, strlen(name));
        loader->shipped[kind] = names;
    }
    return true;
}

static catalog_t *open_catalog(notes_t *notes, failure_t *failure)
{
    loader_t *loader = malloc(sizeof *loader);

    if (loader != NULL) {
        *loader = (loader_t){.find = find, .load = load, .close = close_loader};
        if (list_presets(loader, PRESET_MACHINE) && list_presets(loader, PRESET_WORKLOAD))
            return catalog_open(loader, notes, failure);
        close_loader(loader);
    }
    fail_no_memory(failure);
    return NULL;
}

EXPORTED("web_open") walsim_t *web_open(failure_t *failure)
{
    walsim_t *walsim = malloc(sizeof *walsim);

    if (walsim == NULL) {
        fail_no_memory(failure);
        return NULL;
    }
    *walsim = (walsim_t){.host = {.warning = host_warning, .progress = host_progress}};
    walsim->catalog = open_catalog(&walsim->notes, failure);
    if (walsim->catalog != NULL)
        return walsim;
    walsim_close(walsim);
    return NULL;
}

/* As walsim_read, for a scenario file's text. */
/* NOLINTNEXTLINE(readability-non-const-parameter) */
EXPORTED("web_read") bool web_read(question_t *question, char *text, failure_t *failure)
{
    return question_add_text(question, &(text_t){text, strlen(text)}, "scenario", NULL, failure);
}
