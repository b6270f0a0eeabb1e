/* Merges the surveys of one machine, and turns the result into settings. See topology.h. */
#include "formats/topology/topology.h"

#include <stdio.h>
#include <string.h>

#include "formats/topology/regular.h"

static void fill_count(int *count, int other)
{
    if (*count == 0)
        *count = other;
}

static survey_t merge(const surveys_t *surveys, notes_t *notes)
{
    survey_t survey = surveys->items[0];
    for (size_t i = 1; i < surveys->count; i++) {
        const survey_t *other = &surveys->items[i];
        if (!surveys_agree(&survey, other)) {
            notes_add(notes, "%s:%d: another machine is left out", other->place.source,
                      other->place.line);
            continue;
        }
        fill_count(&survey.sockets, other->sockets);
        fill_count(&survey.cores, other->cores);
        fill_count(&survey.threads_per_core, other->threads_per_core);
        fill_count(&survey.numa_nodes, other->numa_nodes);
        fill_count(&survey.nodes_with_cpus, other->nodes_with_cpus);
        fill_count(&survey.l3_groups, other->l3_groups);
        if (!*survey.model) {
            memcpy(survey.model, other->model, sizeof survey.model);
            memcpy(survey.signature, other->signature, sizeof survey.signature);
        }
        for (int reach = 0; reach < REACH_COUNT; reach++)
            if (other->transfer[reach] > 0)
                survey.transfer[reach] = other->transfer[reach];
    }
    return survey;
}

static void note_costs(const survey_t *survey, const char *preset, notes_t *notes)
{
    const char *source = survey->place.source;
    const char *model = *survey->model ? survey->model : survey->signature;
    if (*preset)
        notes_add(notes, "%s: assumed the costs of the preset %s for \"%s\"", source, preset,
                  model);
    else if (*model)
        notes_add(notes, "%s: no preset suits \"%s\"; assumed generic costs", source, model);
    else
        notes_add(notes, "%s: the processor is not named; assumed generic costs%s", source,
                  survey->transfer[REACH_L3] > 0 ? " besides the transfers" : "");
}

bool topology_of_surveys(const surveys_t *surveys, layer_t *layer, cost_choice_t *costs,
                         notes_t *notes, failure_t *failure)
{
    survey_t survey = merge(surveys, notes);
    cpu_model_t model = {0};
    survey_check(&survey, notes);
    if (costs) {
        if (!cpu_model_find(costs->directory, &survey, &model, failure))
            return false;
        snprintf(costs->preset, sizeof costs->preset, "%s", model.preset);
        note_costs(&survey, model.preset, notes);
    }
    return regular_machine(&survey, &model, layer, notes, failure);
}

bool topology_of_host(layer_t *layer, cost_choice_t *costs, notes_t *notes, failure_t *failure)
{
    surveys_t surveys = {.count = 1};
    return survey_host(&surveys.items[0], notes, failure) &&
           topology_of_surveys(&surveys, layer, costs, notes, failure);
}

bool setting_is_of_shape(setting_id_t id)
{
    return id == SETTING_SOCKETS || id == SETTING_CORES_PER_SOCKET ||
           id == SETTING_THREADS_PER_CORE || id == SETTING_NODES_PER_SOCKET ||
           id == SETTING_L3_PER_SOCKET;
}

bool topology_borrow_costs(layer_t *layer, const layer_t *preset, failure_t *failure)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *cost = layer_find(preset, id);
        if (!cost || setting(id)->group != GROUP_MACHINE || setting_is_of_shape(id) ||
            layer_find(layer, id))
            continue;
        if (!layer_append(layer, *cost, failure))
            return false;
    }
    return true;
}
