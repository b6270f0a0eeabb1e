/* Compares scenarios setting by setting, and labels them by their differences. */
#include "scenario/setting_list.h"

#include <string.h>

#include "base/spelling.h"

bool setting_list_has(const setting_list_t *list, setting_id_t id)
{
    for (size_t i = 0; list != NULL && i < list->count; i++)
        if (list->ids[i] == id)
            return true;
    return false;
}

void setting_list_add(setting_list_t *list, setting_id_t id)
{
    if (!setting_list_has(list, id))
        list->ids[list->count++] = id;
}

bool same_setting(const scenario_t *a, const scenario_t *b, setting_id_t id)
{
    if (id == SETTING_MACHINE)
        return strcmp(a->machine, b->machine) == 0;
    if (id == SETTING_WORKLOAD)
        return strcmp(a->workload, b->workload) == 0;
    if (a->value[id] != b->value[id])
        return false;

    const range_t *first = scenario_range(a, id);
    const range_t *second = scenario_range(b, id);
    if (first == NULL || second == NULL)
        return first == second;
    return first->low == second->low && first->high == second->high;
}

bool same_scenario(const scenario_t *a, const scenario_t *b)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (!same_setting(a, b, id))
            return false;
    return true;
}

setting_list_t differing_settings(const scenario_t *scenarios, size_t count)
{
    setting_list_t list = {0};
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        for (size_t i = 1; i < count; i++)
            if (!same_setting(&scenarios[0], &scenarios[i], id))
                setting_list_add(&list, id);
    return list;
}

phrase_t scenario_label(const scenario_t *scenario, const setting_list_t *list)
{
    phrase_t label = {""};

    for (const setting_id_t *id = list->ids; id < list->ids + list->count; id++) {
        const char *name = *id == SETTING_MACHINE ? scenario->machine : scenario->workload;

        if (scenario->origin[*id] >= ORIGIN_ROW || *id == SETTING_LOCKS)
            append_text(label.text, sizeof label.text, "%s%s=%s", *label.text != '\0' ? " " : "",
                        setting(*id)->name,
                        setting(*id)->type == TYPE_NAME ? name
                                                        : scenario_format(scenario, *id).text);
    }
    return label;
}
