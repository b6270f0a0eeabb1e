#include "cli/validate/operands.h"

#include <string.h>

#include "base/io/path.h"
#include "cli/runs.h"

bool call_data_sets(const call_t *call, data_sets_t *sets, failure_t *failure)
{
    if (call->operand_count == 0)
        return data_sets_add(sets, path_in(call->walsim->host.data_directory, "runs").text,
                             failure);
    for (size_t i = 0; i < call->operand_count; i++)
        if (!data_sets_add(sets, call->operands[i], failure))
            return false;
    return true;
}

bool call_read_set(call_t *call, const data_set_t *set, runs_t *runs, failure_t *failure)
{
    return read_measured_runs(call, &(const char *){set->path}, 1, runs, &(size_t){0},
                              call->operand_count > 0 ? call->notes : NULL, failure);
}

bool call_set_points(call_t *call, const runs_t *runs, const char *(*obstacle)(const points_t *),
                     points_t *points, failure_t *failure)
{
    if (!call_points(call, runs, 1, ROWS_BY_ROLE, points, failure))
        return false;

    const char *cause = obstacle(points);
    if (cause == NULL)
        return true;
    points_free(points);
    return fail(failure, FAILURE_INPUT, "%s: %s", runs->source, cause);
}

data_set_t set_with_testbed(data_set_t set, const runs_t *runs, const points_t *points)
{
    const char *machine = points->points->scenario.machine;

    set.testbed = *runs->testbed.text != '\0' ? runs->testbed : word_of(machine, strlen(machine));
    set.is_doubted = runs->is_doubted;
    return set;
}

bool call_skip_set(call_t *call, const data_set_t *set, bool alone, const failure_t *failure)
{
    if (alone || failure->kind != FAILURE_INPUT)
        return false;
    notes_add(call->notes, "skipping %s: %s", set->name, failure->message);
    return true;
}
