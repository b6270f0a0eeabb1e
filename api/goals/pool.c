/* WALSIM_POOL: estimates from many data sets the costs that small runs cannot show. */
#include "api/columns.h"
#include "api/files/data_sets.h"
#include "api/files/runs.h"
#include "api/goals/goals.h"
#include "base/io/table_file.h"
#include "calibrate/validate/leave_out.h"
#include "calibrate/validate/validation.h"

/* The sets that could be simulated, in order. */
typedef struct {
    data_sets_t sets;
    response_t *responses;
} simulated_sets_t;

static bool check_output(const question_t *question, const data_sets_t *sets, failure_t *failure)
{
    const char *path = question_option(question, "output");

    if (path != NULL && data_sets_hold(sets, path))
        return fail(failure, FAILURE_INPUT, "--output %s would overwrite the runs", path);
    return question_check_output(question, path, FILE_PRIORS, failure);
}

static bool add_set(question_t *question, simulated_sets_t *simulated, const data_set_t *set,
                    bool alone, failure_t *failure)
{
    const pooled_costs_t guesses = pooled_costs();
    simulator_t simulator = question_simulator(question);
    points_t points = {0};
    runs_t runs;

    if (!question_read_set(question, set, &runs, failure))
        return false;
    if (runs.is_excluded) {
        runs_free(&runs);
        fail(failure, FAILURE_INPUT, "%s: its column doubt says to tune nothing to it", set->path);
        return question_skip_set(question, set, alone, failure);
    }

    bool ok = question_set_points(question, &runs, fitting_obstacle, &points, failure) &&
              response_measure(&points, &guesses, &simulator,
                               &simulated->responses[simulated->sets.count], failure);
    if (ok)
        simulated->sets.sets[simulated->sets.count++] = set_with_testbed(*set, &runs, &points);
    points_free(&points);
    runs_free(&runs);
    return ok || question_skip_set(question, set, alone, failure);
}

static bool add_sets(question_t *question, simulated_sets_t *simulated, const data_sets_t *sets,
                     failure_t *failure)
{
    for (size_t i = 0; i < sets->count; i++) {
        handle_status(question->walsim, "Set %zu of %zu: %s", i + 1, sets->count,
                      sets->sets[i].name);
        if (!add_set(question, simulated, &sets->sets[i], sets->count == 1, failure))
            return false;
    }
    return simulated->sets.count > 0 || fail(failure, FAILURE_INPUT, "no set can be pooled");
}

static bool put_row(walsim_table_t *table, const simulated_sets_t *simulated, const char *without,
                    failure_t *failure)
{
    pooled_costs_t pooled = pooled_costs();

    if (!pool_without(&simulated->sets, simulated->responses, without, &pooled, failure))
        return false;
    table_add_row(table);
    table_put(table, PRIORS_KEY, cell_text(*without != '\0' ? without : NULL));
    for (const cost_t *cost = pooled.costs; cost < pooled.costs + pooled.count; cost++)
        table_put(table, setting(cost->id)->name, cell_value(cost->id, cost->start));
    return true;
}

static bool report(const question_t *question, const simulated_sets_t *simulated, answer_t *answer,
                   failure_t *failure)
{
    const char *path = question_option(question, "output");
    bool ok = put_row(answer, simulated, "", failure);

    for (size_t i = 0; ok && i < simulated->sets.count; i++)
        ok = !data_set_is_first_of_testbed(simulated->sets.sets, i) ||
             put_row(answer, simulated, simulated->sets.sets[i].testbed.text, failure);
    return ok && (path == NULL || table_save(answer, TABLE_CSV, path, failure));
}

static bool pool_sets(question_t *question, const data_sets_t *sets, answer_t *answer,
                      failure_t *failure)
{
    simulated_sets_t simulated = {.sets.sets = calloc(sets->count, sizeof(data_set_t)),
                                  .responses = calloc(sets->count, sizeof(response_t))};
    bool ok = simulated.sets.sets != NULL && simulated.responses != NULL
                  ? add_sets(question, &simulated, sets, failure) &&
                        report(question, &simulated, answer, failure)
                  : fail_no_memory(failure);

    data_sets_free(&simulated.sets);
    free(simulated.responses);
    return ok;
}

static bool pool(question_t *question, answer_t *answer, failure_t *failure)
{
    data_sets_t sets = {0};
    bool ok = question_data_sets(question, &sets, failure) &&
              check_output(question, &sets, failure) && pool_sets(question, &sets, answer, failure);

    data_sets_free(&sets);
    return ok;
}

static const setting_t options[] = {TEXT_OPTION("output"), {0}};

const goal_t pool_goal = {"WALSIM_POOL", options, .refuses = "precision",
                          .most_inputs = ANY_NUMBER_OF_INPUTS, .ask = pool};
