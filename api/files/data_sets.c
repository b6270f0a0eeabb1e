#include "api/files/data_sets.h"

#include <string.h>

#include "api/files/runs.h"
#include "base/io/path.h"

bool question_data_sets(const question_t *question, data_sets_t *sets, failure_t *failure)
{
    if (question->input_count == 0)
        return data_sets_add(sets, path_in(question->walsim->host.data_directory, "runs").text,
                             failure);
    for (const input_t *input = question->inputs; input < question->inputs + question->input_count;
         input++) {
        if (input->text != NULL)
            return fail(failure, FAILURE_INPUT, "%s: a data set must be a file, and not a text",
                        input->path);
        if (!data_sets_add(sets, input->path, failure))
            return false;
    }
    return true;
}

bool question_read_set(question_t *question, const data_set_t *set, runs_t *runs,
                       failure_t *failure)
{
    return read_measured_runs(question, &(input_t){set->path, NULL}, 1, runs, &(size_t){0},
                              question->input_count > 0 ? question->study.notes : NULL, failure);
}

bool question_set_points(question_t *question, const runs_t *runs,
                         const char *(*obstacle)(const points_t *), points_t *points,
                         failure_t *failure)
{
    if (!question_points(question, runs, 1, ROWS_BY_ROLE, points, failure))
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
    set.is_excluded = runs->is_excluded;
    return set;
}

bool question_skip_set(question_t *question, const data_set_t *set, bool alone,
                       const failure_t *failure)
{
    if (alone || failure->kind != FAILURE_INPUT)
        return false;
    notes_add(question->study.notes, "skipping %s: %s", set->name, failure->message);
    return true;
}
