/* Completes a draft: derives the values that were not given, and checks them against each other. */
#include "scenario/draft.h"

#include <math.h>

#include "base/words.h"
#include "scenario/expression.h"

#define WAL_PAGE (8 * KILOBYTE)
#define LEAST_CPU_LIMIT 0.01

static void derive(draft_t *draft, setting_id_t id, double value)
{
    if (draft->given[id] == NULL)
        draft->scenario.value[id] = value;
}

/* Adds to a failure the place of whichever of two settings came from the later source. */
static bool fail_at_later(const draft_t *draft, setting_id_t a, setting_id_t b, failure_t *failure)
{
    const origin_t *origin = draft->scenario.origin;
    const assignment_t *later = draft->given[origin[b] > origin[a] ? b : a];
    return later != NULL && fail_at_place(failure, later->place);
}

/*
 * A socket cannot have more NUMA nodes or L3 groups than cores. If the groups come from a preset
 * and the user has lowered the cores, the groups are lowered too. Otherwise it is an error.
 */
static bool fit_groups_to_cores(draft_t *draft, setting_id_t groups, failure_t *failure)
{
    double *value = draft->scenario.value;
    const origin_t *origin = draft->scenario.origin;
    const double cores = value[SETTING_CORES_PER_SOCKET];

    if (value[groups] <= cores)
        return true;
    if (origin[groups] <= ORIGIN_PRESET && origin[SETTING_CORES_PER_SOCKET] > ORIGIN_PRESET) {
        value[groups] = cores;
        return true;
    }
    (void)fail(failure, FAILURE_INPUT, "%s = %.0f is more than cores_per_socket = %.0f",
               setting(groups)->name, value[groups], cores);
    return fail_at_later(draft, groups, SETTING_CORES_PER_SOCKET, failure);
}

static bool complete_machine(draft_t *draft, failure_t *failure)
{
    const scenario_t *scenario = &draft->scenario;
    if (scenario_cpus(scenario) > SCENARIO_MAX_CPUS) {
        (void)fail(failure, FAILURE_INPUT,
                   "sockets x cores_per_socket x threads_per_core is %d, and the most is %d",
                   scenario_cpus(scenario), SCENARIO_MAX_CPUS);
        return fail_at_later(draft, SETTING_CORES_PER_SOCKET, SETTING_SOCKETS, failure);
    }
    if (!fit_groups_to_cores(draft, SETTING_NODES_PER_SOCKET, failure))
        return false;
    derive(draft, SETTING_L3_PER_SOCKET, scenario->value[SETTING_NODES_PER_SOCKET]);
    return fit_groups_to_cores(draft, SETTING_L3_PER_SOCKET, failure);
}

static bool apply_rules(draft_t *draft, failure_t *failure)
{
    double *value = draft->scenario.value;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *given = draft->given[id];

        if (given != NULL && given->name != NULL &&
            !rule_apply(given->name, id, value, &value[id], failure))
            return fail_at_place(failure, given->place);
    }
    return true;
}

static bool complete_clients(draft_t *draft, failure_t *failure)
{
    double *value = draft->scenario.value;

    derive(draft, SETTING_CLIENTS, scenario_cpus(&draft->scenario));
    derive(draft, SETTING_MAX_CONNECTIONS, fmax(value[SETTING_CLIENTS], 100));
    if (value[SETTING_CLIENTS] > value[SETTING_MAX_CONNECTIONS]) {
        if (draft->given[SETTING_CLIENTS] != NULL)
            return refuse_at(
                failure, draft->given[SETTING_MAX_CONNECTIONS]->place,
                "clients = %.0f is more than max_connections = %.0f; raise max_connections",
                value[SETTING_CLIENTS], value[SETTING_MAX_CONNECTIONS]);
        value[SETTING_CLIENTS] = value[SETTING_MAX_CONNECTIONS];
        notes_add(draft->notes,
                  "max_connections allows only %.0f clients, not one per hardware thread",
                  value[SETTING_CLIENTS]);
    }
    derive(draft, SETTING_CLIENT_THREADS, value[SETTING_CLIENTS]);
    /* Like pgbench, never use more threads than clients. */
    value[SETTING_CLIENT_THREADS] = fmin(value[SETTING_CLIENT_THREADS], value[SETTING_CLIENTS]);
    return true;
}

/* XLOGChooseNumBuffers: a 32nd of the buffer pool, from 8 pages to one segment. */
static double automatic_wal_buffers(double shared_buffers)
{
    const double pages = floor(rint(shared_buffers / WAL_PAGE) / 32);
    return fmax(8 * WAL_PAGE, fmin(pages * WAL_PAGE, 16 * MEGABYTE));
}

static void complete_server(draft_t *draft)
{
    double *value = draft->scenario.value;

    scenario_follow_version(&draft->scenario);
    derive(draft, SETTING_MIN_WAL_SIZE, value[SETTING_MAX_WAL_SIZE]);
    value[SETTING_STANDBYS] = fmax(value[SETTING_STANDBYS], value[SETTING_SYNCHRONOUS_STANDBYS]);
    scenario_derive_standby_disk(&draft->scenario);
    if (value[SETTING_WAL_BUFFERS] < 0)
        value[SETTING_WAL_BUFFERS] = automatic_wal_buffers(value[SETTING_SHARED_BUFFERS]);
    value[SETTING_WAL_BUFFERS] = rint(value[SETTING_WAL_BUFFERS] / WAL_PAGE) * WAL_PAGE;
    /* check_wal_buffers */
    if (value[SETTING_WAL_BUFFERS] < FEWEST_WAL_PAGES * WAL_PAGE) {
        value[SETTING_WAL_BUFFERS] = FEWEST_WAL_PAGES * WAL_PAGE;
        notes_add(draft->notes,
                  "a wal_buffers under 32kB is raised to 32kB, as a real server does");
    }
}

static bool complete_values(draft_t *draft, failure_t *failure)
{
    workload_t workload;

    if (!complete_machine(draft, failure) || !apply_rules(draft, failure) ||
        !complete_clients(draft, failure))
        return false;
    if (draft->scenario.value[SETTING_CPU_LIMIT] > 0 &&
        draft->scenario.value[SETTING_CPU_LIMIT] < LEAST_CPU_LIMIT)
        return refuse_at(failure, draft->given[SETTING_CPU_LIMIT]->place,
                         "cpu_limit must be 0, or at least %g as in Linux", LEAST_CPU_LIMIT);
    complete_server(draft);
    return scenario_workload(&draft->scenario, &workload, failure);
}

static bool list_ranges(draft_t *draft, failure_t *failure)
{
    int count = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *given = draft->given[id];

        if (given == NULL || given->range.high == 0)
            continue;
        if (count == SCENARIO_MAX_RANGES)
            return refuse_at(failure, given->place, "at most %d settings can be ranges at once",
                             SCENARIO_MAX_RANGES);
        draft->scenario.ranges[count++] = given->range;
    }
    return true;
}

/*
 * Refuses a range if another setting is derived from it in a way that scenario_set() does not
 * follow. That setting would keep its value for the middle of the range in every sample.
 */
static bool check_end(const draft_t *incomplete, const scenario_t *middle, range_t range,
                      double end, failure_t *failure)
{
    draft_t draft = *incomplete;
    scenario_t moved = *middle;

    draft.notes = NULL;
    scenario_set(&moved, range.id, end);
    draft.scenario.value[range.id] = end;
    if (!complete_values(&draft, failure))
        return false;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (id != range.id && id != SETTING_MAX_CONNECTIONS && setting(id)->type != TYPE_NAME &&
            moved.value[id] != draft.scenario.value[id])
            return refuse_at(failure, incomplete->given[range.id]->place,
                             "%s follows from %s, which is a range; give %s a value of its own; "
                             "--vary can also try each value",
                             setting(id)->name, setting(range.id)->name, setting(id)->name);
    return true;
}

bool draft_complete(draft_t *draft, failure_t *failure)
{
    if (!list_ranges(draft, failure))
        return false;

    const draft_t incomplete = *draft;
    if (!complete_values(draft, failure))
        return false;
    for (int i = 0; i < SCENARIO_MAX_RANGES && draft->scenario.ranges[i].high > 0; i++) {
        const range_t range = draft->scenario.ranges[i];

        if (!check_end(&incomplete, &draft->scenario, range, range.low, failure) ||
            !check_end(&incomplete, &draft->scenario, range, range.high, failure))
            return false;
    }
    draft_remark(draft);
    return true;
}
