/* Keeps the sorted lists of values to search, and enumerates their combinations. */
#include "sim/advice/search.h"

#include <math.h>

#include "model/wal/position.h"

static int index_of(const value_list_t *list, double value)
{
    for (int i = 0; i < list->count; i++)
        if (list->values[i] == value)
            return i;
    return -1;
}

static value_list_t *list_for(search_t *search, setting_id_t id)
{
    if (id == SETTING_LOCKS)
        return &search->locks;
    if (id == SETTING_ATTEMPTS)
        return &search->attempts;
    return id == SETTING_WAL_BUFFERS ? &search->wal_buffers : NULL;
}

bool search_add(search_t *search, setting_id_t id, double value, failure_t *failure)
{
    value_list_t *list = list_for(search, id);

    if (list == NULL)
        return fail(failure, FAILURE_INPUT,
                    "only locks, attempts and wal_buffers can be searched, not %s",
                    setting(id)->name);
    if (value < 0)
        return fail(failure, FAILURE_INPUT, "%s needs sizes here, not -1", setting(id)->name);
    if (id == SETTING_WAL_BUFFERS)
        value = rint(value / WAL_PAGE_SIZE) * WAL_PAGE_SIZE;
    if (index_of(list, value) >= 0)
        return true;
    if (list->count == SEARCH_MOST_VALUES)
        return fail(failure, FAILURE_INPUT, "%s has more than %d values", setting(id)->name,
                    SEARCH_MOST_VALUES);

    int at = list->count++;
    for (; at > 0 && list->values[at - 1] > value; at--)
        list->values[at] = list->values[at - 1];
    list->values[at] = value;
    return true;
}

search_plan_t search_plan(const search_t *search, const scenario_t *scenario)
{
    search_plan_t plan = {0};
    search_t *lists = &plan.search;

    if (search != NULL)
        *lists = *search;
    if (lists->locks.count == 0)
        for (; lists->locks.count < RECOMMEND_CANDIDATES; lists->locks.count++)
            lists->locks.values[lists->locks.count] = 1 << lists->locks.count;
    if (lists->attempts.count == 0)
        lists->attempts = (value_list_t){{scenario->value[SETTING_ATTEMPTS]}, 1};
    if (lists->wal_buffers.count == 0)
        lists->wal_buffers = (value_list_t){{scenario->value[SETTING_WAL_BUFFERS]}, 1};
    plan.combinations = lists->attempts.count * lists->wal_buffers.count;
    return plan;
}

/* Leaves an unchanged setting alone, because scenario_set() would drop its range. */
static void change(scenario_t *scenario, setting_id_t id, double value)
{
    if (scenario->value[id] != value)
        scenario_set(scenario, id, value);
}

scenario_t search_trial(const search_plan_t *plan, const scenario_t *scenario, int count,
                        int combination)
{
    const search_t *lists = &plan->search;
    scenario_t trial = *scenario;

    change(&trial, SETTING_LOCKS, lists->locks.values[count]);
    change(&trial, SETTING_ATTEMPTS,
           lists->attempts.values[combination / lists->wal_buffers.count]);
    change(&trial, SETTING_WAL_BUFFERS,
           lists->wal_buffers.values[combination % lists->wal_buffers.count]);
    return trial;
}
