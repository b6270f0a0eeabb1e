/*
 * Resolves a scenario from its layers. It starts from the defaults, and applies the machine, the
 * workload and then the caller's layers, so that later sources override earlier ones. draft.c then
 * derives what is left.
 */
#include "scenario/catalog.h"

#include <string.h>

#include "base/spelling.h"
#include "base/words.h"
#include "scenario/costs.h"
#include "scenario/draft.h"
#include "scenario/server_conf.h"

enum {
    /* How deeply machine files may build on each other with `machine = ...`. */
    MOST_BASE_MACHINES = 4
};

typedef struct {
    catalog_t *catalog;
    const layer_t *const *layers;
    size_t layer_count;
    const preset_t *presets[PRESET_KIND_COUNT];
    draft_t draft;
} resolver_t;

/* Finds the machine or the workload that the latest source names. */
static bool choose_preset(resolver_t *resolver, preset_kind_t kind, failure_t *failure)
{
    const setting_id_t id = kind == PRESET_MACHINE ? SETTING_MACHINE : SETTING_WORKLOAD;
    origin_t *origin = &resolver->draft.scenario.origin[id];
    const char *name = setting(id)->initial_name;
    place_t place = {0};

    for (size_t i = 0; i < resolver->layer_count; i++) {
        const assignment_t *assignment = layer_find(resolver->layers[i], id);
        if (assignment != NULL && resolver->layers[i]->origin >= *origin) {
            *origin = resolver->layers[i]->origin;
            name = assignment->name;
            place = assignment->place;
        }
    }
    resolver->presets[kind] = catalog_get(resolver->catalog, kind, name, place, failure);
    return resolver->presets[kind] != NULL;
}

static void apply(draft_t *draft, const layer_t *layer, const assignment_t *assignment)
{
    if (setting(assignment->id)->type != TYPE_NAME &&
        layer->origin >= draft->scenario.origin[assignment->id]) {
        draft->scenario.value[assignment->id] = assignment->value;
        draft->scenario.origin[assignment->id] = layer->origin;
        draft->scenario.is_fitted[assignment->id] = layer->is_fit &&
                                                    setting_is_cost(assignment->id) &&
                                                    strcmp(assignment->comment, "given") != 0;
        draft->given[assignment->id] = assignment;
    }
}

static bool is_set_by_another(const resolver_t *resolver, const layer_t *fit, setting_id_t id)
{
    for (size_t i = 0; i < resolver->layer_count; i++)
        if (resolver->layers[i] != fit && layer_find(resolver->layers[i], id) != NULL)
            return true;
    return false;
}

/* Applies a fit's disk and network costs to another machine, unless that machine sets its own. */
static void carry_over(resolver_t *resolver, const layer_t *fit, const assignment_t *first)
{
    draft_t *draft = &resolver->draft;
    phrase_t kept = {""};

    for (const assignment_t *each = first; each < fit->assignments + fit->count; each++) {
        if (each->section.kind != SECTION_MACHINE ||
            strcmp(each->section.name, first->section.name) != 0 ||
            !setting_is_of_device(each->id) || draft->scenario.origin[each->id] != ORIGIN_DEFAULT)
            continue;
        apply(draft, fit, each);
        if (strncmp(each->comment, "unseen", strlen("unseen")) != 0 &&
            !is_set_by_another(resolver, fit, each->id))
            append_text(kept.text, sizeof kept.text, ", %s = %s", setting(each->id)->name,
                        assignment_format(each).text);
    }
    notes_add(draft->notes,
              "%s was fitted on the machine %s. For %s it keeps the workload's costs%s and the "
              "server's settings. The costs of the new processor are not calibrated",
              first->place.source, first->section.name, draft->scenario.machine, kept.text);
}

static void apply_layer(resolver_t *resolver, const layer_t *layer)
{
    const assignment_t *first[PRESET_KIND_COUNT] = {NULL, NULL}; /* in a section of that kind */
    bool matched[PRESET_KIND_COUNT] = {false, false};

    for (size_t i = 0; i < layer->count; i++) {
        const assignment_t *assignment = &layer->assignments[i];
        if (assignment->section.kind != SECTION_NONE) {
            const preset_kind_t kind =
                assignment->section.kind == SECTION_MACHINE ? PRESET_MACHINE : PRESET_WORKLOAD;
            first[kind] = first[kind] != NULL ? first[kind] : assignment;
            if (!catalog_name_means(resolver->catalog, assignment->section.name, assignment->place,
                                    resolver->presets[kind]))
                continue;
            matched[kind] = true;
        }
        apply(&resolver->draft, layer, assignment);
    }
    for (int kind = 0; kind < PRESET_KIND_COUNT; kind++) {
        if (first[kind] == NULL || matched[kind] || layer->origin <= ORIGIN_PRESET)
            continue;
        if (kind == PRESET_MACHINE && layer->is_fit)
            carry_over(resolver, layer, first[kind]);
        else
            notes_add(resolver->draft.notes, "%s has no section for the %s %s, only for others",
                      first[kind]->place.source, preset_kind_name((preset_kind_t)kind),
                      resolver->presets[kind]->name);
    }
}

/* PostgreSQL's defaults are applied before all files, so that a line in any file overrides them. */
static void apply_server_defaults(resolver_t *resolver)
{
    if (!takes_server_defaults(resolver->layers, resolver->layer_count))
        return;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (server_default(id) != NULL)
            apply(&resolver->draft, &(layer_t){.origin = ORIGIN_FILE}, server_default(id));
}

/* Applies a machine, after the one that it builds on. */
static bool apply_machine(resolver_t *resolver, const preset_t *machine, int depth,
                          failure_t *failure)
{
    const assignment_t *name = layer_find(&machine->settings, SETTING_MACHINE);
    if (name != NULL && depth == MOST_BASE_MACHINES)
        return refuse_at(failure, name->place,
                         "machine files build on each other in a circle, or more than %d deep",
                         MOST_BASE_MACHINES);
    if (name != NULL) {
        const preset_t *base =
            catalog_get(resolver->catalog, PRESET_MACHINE, name->name, name->place, failure);
        if (base == NULL || !apply_machine(resolver, base, depth + 1, failure))
            return false;
    }
    apply_layer(resolver, &machine->settings);
    return true;
}

bool scenario_resolve(catalog_t *catalog, const layer_t *const *layers, size_t layer_count,
                      scenario_t *scenario, failure_t *failure)
{
    resolver_t resolver = {.catalog = catalog,
                           .layers = layers,
                           .layer_count = layer_count,
                           .draft = {.notes = catalog_notes(catalog)}};
    scenario_t *result = &resolver.draft.scenario;

    if (!choose_preset(&resolver, PRESET_MACHINE, failure) ||
        !choose_preset(&resolver, PRESET_WORKLOAD, failure))
        return false;
    const preset_t *machine = resolver.presets[PRESET_MACHINE];
    const preset_t *workload = resolver.presets[PRESET_WORKLOAD];
    result->machine = machine->name;
    result->workload = workload->name;
    result->script = workload->script;
    for (int id = 0; id < SETTING_COUNT; id++)
        result->value[id] = setting((setting_id_t)id)->initial;

    if (!apply_machine(&resolver, machine, 0, failure))
        return false;
    apply_layer(&resolver, &workload->settings);
    apply_server_defaults(&resolver);
    for (size_t i = 0; i < layer_count; i++)
        apply_layer(&resolver, layers[i]);
    if (!draft_complete(&resolver.draft, failure))
        return false;
    *scenario = *result;
    return true;
}
