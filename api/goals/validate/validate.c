/* WALSIM_VALIDATE: fits some rows of each data set, and checks its predictions of the others. */
#include "api/files/data_sets.h"
#include "api/files/runs.h"
#include "api/goals/goals.h"
#include "api/goals/validate/suite.h"
#include "base/io/path.h"
#include "calibrate/validate/estimation.h"

/* Starts the pooled costs from an estimate that has not seen the set's machine, if there is one. */
static void apply_priors(const priors_t *priors, const data_set_t *set, points_t *points)
{
    const pooled_costs_t *pooled = priors_without(priors, set->testbed.text);

    for (size_t i = 0; pooled != NULL && i < points->count; i++)
        pooled_costs_apply(pooled, &points->points[i].scenario);
}

/* Adds a set to the suite. Among several, one that cannot be run is skipped with a note. */
static bool load_set(question_t *question, suite_t *suite, const data_set_t *set, bool alone,
                     failure_t *failure)
{
    size_t i = suite->count;

    if (!question_read_set(question, set, &suite->runs[i], failure))
        return false;
    if (!question_set_points(question, &suite->runs[i], validation_obstacle, &suite->points[i],
                             failure)) {
        runs_free(&suite->runs[i]);
        return question_skip_set(question, set, alone, failure);
    }
    suite->sets[suite->count++] = set_with_testbed(*set, &suite->runs[i], &suite->points[i]);
    if (can_predict(&suite->points[i]) && !needs_no_fit(&suite->points[i]) &&
        !question_points(question, &suite->runs[i], 1, ROWS_TO_FIT, &suite->to_fit[i], failure))
        return false;
    apply_priors(&suite->priors, &suite->sets[i], &suite->points[i]);
    apply_priors(&suite->priors, &suite->sets[i], &suite->to_fit[i]);
    return true;
}

static bool run_set(question_t *question, suite_t *suite, size_t i, failure_t *failure)
{
    simulator_t simulator = question_simulator(question);
    const extent_t with_fit = question_flag(question, "errors_only") ? CHECK_ERRORS : CHECK_ALL;

    simulator.options.left_out = suite->sets[i].testbed.text;
    handle_status(question->walsim, "Set %zu of %zu: %s", i + 1, suite->count,
                  suite_set_name(suite, i).text);
    if (!validation_run(&suite->points[i], &suite->to_fit[i],
                        suite->without_fit ? CHECK_WITHOUT_FIT : with_fit, &simulator,
                        &suite->validations[i], question->study.notes, failure))
        return false;
    suite->validations[i].is_excluded = suite->sets[i].is_excluded;
    return true;
}

static bool check_estimate(const question_t *question, const suite_t *suite, failure_t *failure)
{
    const char *path = question_option(question, "estimate");
    size_t machines = 0;

    for (size_t i = 0; i < suite->count; i++)
        machines += data_set_is_first_of_testbed(suite->sets, i);
    if (suite->without_fit || question_flag(question, "errors_only"))
        return fail(failure, FAILURE_INPUT,
                    "--estimate needs all checks, so it goes with no --no-fit or --errors-only");
    if (machines < MIN_TESTBEDS)
        return fail(failure, FAILURE_INPUT,
                    "--estimate needs runs of at least %d machines, and these are of %zu; a file "
                    "names its machine in the column testbed",
                    MIN_TESTBEDS, machines);
    if (data_sets_hold(&(data_sets_t){suite->sets, suite->count}, path))
        return fail(failure, FAILURE_INPUT, "--estimate %s would overwrite the runs", path);
    return question_check_output(question, path, FILE_DISCREPANCY, failure);
}

static bool load_suite(question_t *question, suite_t *suite, const data_sets_t *sets,
                       failure_t *failure)
{
    if (suite->without_fit && question_flag(question, "errors_only"))
        return fail(failure, FAILURE_INPUT,
                    "--no-fit checks only gains, so it goes with no --errors-only");
    if (!priors_read(path_in(question->walsim->host.data_directory, PRIORS_FILE).text,
                     &suite->priors, failure))
        return false;
    for (size_t i = 0; i < sets->count; i++)
        if (!load_set(question, suite, &sets->sets[i], sets->count == 1, failure))
            return false;
    if (suite->count == 0)
        return fail(failure, FAILURE_INPUT, "no set can be validated");
    return !suite->is_estimated || check_estimate(question, suite, failure);
}

static bool run_suite(question_t *question, suite_t *suite, answer_t *answer, failure_t *failure)
{
    for (size_t i = 0; i < suite->count; i++)
        if (!run_set(question, suite, i, failure))
            return false;
    flush_warnings(question->walsim);
    return suite_judge(suite, failure) &&
           (!suite->is_estimated ||
            suite_write_discrepancy(suite, question_option(question, "estimate"), failure)) &&
           put_suite(suite, question_flag(question, "all"), answer, failure);
}

static bool validate_sets(question_t *question, const data_sets_t *sets, answer_t *answer,
                          failure_t *failure)
{
    suite_t suite = {.without_fit = question_flag(question, "no_fit"),
                     .is_estimated = question_option(question, "estimate") != NULL,
                     .discrepancies = calloc(sets->count + 1, sizeof(discrepancy_t)),
                     .sets = calloc(sets->count, sizeof(data_set_t)),
                     .runs = calloc(sets->count, sizeof(runs_t)),
                     .points = calloc(sets->count, sizeof(points_t)),
                     .to_fit = calloc(sets->count, sizeof(points_t)),
                     .validations = calloc(sets->count, sizeof(validation_t))};
    bool ok = suite.sets != NULL && suite.runs != NULL && suite.points != NULL &&
                      suite.to_fit != NULL && suite.validations != NULL &&
                      suite.discrepancies != NULL
                  ? load_suite(question, &suite, sets, failure) &&
                        run_suite(question, &suite, answer, failure)
                  : fail_no_memory(failure);

    for (size_t i = 0; i < suite.count; i++) {
        validation_free(&suite.validations[i]);
        points_free(&suite.to_fit[i]);
        points_free(&suite.points[i]);
        runs_free(&suite.runs[i]);
    }
    priors_free(&suite.priors);
    free(suite.sets);
    free(suite.runs);
    free(suite.points);
    free(suite.to_fit);
    free(suite.validations);
    free(suite.discrepancies);
    return ok;
}

/* For the option dry_run. No set is read, as one may be a pipe. */
static bool name_sets(const data_sets_t *sets, answer_t *answer)
{
    const suite_t suite = {.sets = sets->sets, .count = sets->count};

    for (size_t i = 0; i < suite.count; i++) {
        table_add_row(answer);
        table_put(answer, "set", cell_text(suite_set_name(&suite, i).text));
    }
    return true;
}

static bool validate(question_t *question, answer_t *answer, failure_t *failure)
{
    data_sets_t sets = {0};
    bool ok =
        question_data_sets(question, &sets, failure) &&
        (question_flag(question, "dry_run") ? name_sets(&sets, answer)
                                            : validate_sets(question, &sets, answer, failure));

    data_sets_free(&sets);
    return ok;
}

static const setting_t options[] = {
    FLAG_OPTION("all"),     FLAG_OPTION("errors_only"), FLAG_OPTION("no_fit"),
    FLAG_OPTION("dry_run"), TEXT_OPTION("estimate"),    {0},
};

const goal_t validate_goal = {"WALSIM_VALIDATE", options, .most_inputs = ANY_NUMBER_OF_INPUTS,
                              .ask = validate};
