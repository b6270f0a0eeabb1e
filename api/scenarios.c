/* The scenarios that a question is about. */
#include "api/question.h"

const layer_t **question_layers(const question_t *question, size_t spare, size_t *count,
                                failure_t *failure)
{
    *count = question->file_count + 1;
    const layer_t **layers = calloc(*count + spare, sizeof(const layer_t *));
    if (layers == NULL) {
        fail_no_memory(failure);
        return NULL;
    }
    for (size_t i = 0; i < question->file_count; i++)
        layers[i] = &question->files[i].layer;
    layers[question->file_count] = &question->settings;
    return layers;
}

static bool resolve_case(const question_t *question, const layer_t *row, const layer_t *extra,
                         scenario_t *scenario, failure_t *failure)
{
    size_t count = 0;
    const layer_t **layers = question_layers(question, 3, &count, failure);

    if (layers == NULL)
        return false;
    if (row != NULL)
        layers[count++] = row;
    if (extra != NULL)
        layers[count++] = extra;
    if (question->side != NULL)
        layers[count++] = question->side;
    const bool resolved =
        scenario_resolve(question->walsim->catalog, layers, count, scenario, failure);
    free(layers);
    return resolved;
}

bool question_resolve(const question_t *question, const layer_t *extra, scenario_t *scenario,
                      failure_t *failure)
{
    return resolve_case(question, NULL, extra, scenario, failure);
}

setting_list_t question_columns(const question_t *question)
{
    setting_list_t columns = question->listed.columns;
    for (size_t i = 0; question->listed.count == 0 && i < question->axis_count; i++)
        setting_list_add(&columns, question->axes[i].id);
    return columns;
}

bool question_sets(const question_t *question, setting_id_t id)
{
    bool set = layer_find(&question->settings, id) != NULL;

    for (size_t i = 0; i < question->axis_count; i++)
        set |= question->axes[i].id == id;
    for (size_t i = 0; i < question->file_count; i++)
        set |= layer_find(&question->files[i].layer, id) != NULL;
    return set;
}

static size_t combinations_from(const question_t *question, size_t first_axis)
{
    size_t count = question->case_count > 0 ? question->case_count : 1;

    for (size_t i = first_axis; i < question->axis_count; i++)
        count *= question->axes[i].values.count;
    return count;
}

size_t question_count(const question_t *question)
{
    return question->listed.count > 0 ? question->listed.count : combinations_from(question, 0);
}

size_t question_group_size(const question_t *question)
{
    return combinations_from(question, question->axis_count - question->across_count);
}

bool question_scenario(const question_t *question, size_t index, scenario_t *scenario,
                       failure_t *failure)
{
    const listed_t *listed = &question->listed;
    assignment_t chosen[SETTING_COUNT];
    const layer_t combination = {
        .origin = ORIGIN_OPTION, .assignments = chosen, .count = question->axis_count};

    if (listed->count > 0)
        return listed->resolve(question, listed->context, index, scenario, failure);
    const layer_t *row = NULL;
    if (question->case_count > 0) {
        row = &question->cases[index % question->case_count];
        index /= question->case_count;
    }
    for (size_t i = question->axis_count; i-- > 0;) {
        const layer_t *values = &question->axes[i].values;
        chosen[i] = values->assignments[index % values->count];
        index /= values->count;
    }
    return resolve_case(question, row, &combination, scenario, failure);
}

scenario_t *question_scenarios(const question_t *question, failure_t *failure)
{
    const size_t count = question_count(question);
    scenario_t *scenarios = calloc(count, sizeof *scenarios);

    if (scenarios == NULL)
        fail_no_memory(failure);
    for (size_t i = 0; scenarios != NULL && i < count; i++) {
        if (!question_scenario(question, i, &scenarios[i], failure)) {
            free(scenarios);
            return NULL;
        }
    }
    return scenarios;
}

static bool take_from_array(const question_t *question, const void *context, size_t index,
                            scenario_t *scenario, failure_t *failure)
{
    (void)question, (void)failure;
    *scenario = ((const scenario_t *)context)[index];
    return true;
}

question_t question_about(const question_t *question, const scenario_t *scenarios, size_t count)
{
    question_t copy = *question;

    copy.listed = (listed_t){count, take_from_array, scenarios, question_columns(question)};
    return copy;
}
