#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/io/output_file.h"
#include "base/io/path.h"
#include "calibrate/validate/estimation.h"
#include "cli/overwrite.h"
#include "cli/runs.h"
#include "cli/validate/operands.h"
#include "render/validation/chart.h"
#include "render/validation/tables.h"

/* Starts the pooled costs from an estimate that has not seen the set's machine, if there is one. */
static void apply_priors(const priors_t *priors, const data_set_t *set, points_t *points)
{
    const pooled_costs_t *pooled = priors_without(priors, set->testbed.text);

    for (size_t i = 0; pooled != NULL && i < points->count; i++)
        pooled_costs_apply(pooled, &points->points[i].scenario);
}

/* Adds a set to the suite. Among several, one that cannot be run is skipped with a note. */
static bool load_set(call_t *call, suite_t *suite, const data_set_t *set, bool alone,
                     failure_t *failure)
{
    size_t i = suite->count;

    if (!call_read_set(call, set, &suite->runs[i], failure))
        return false;
    if (!call_set_points(call, &suite->runs[i], validation_obstacle, &suite->points[i], failure)) {
        runs_free(&suite->runs[i]);
        return call_skip_set(call, set, alone, failure);
    }
    suite->sets[suite->count++] = set_with_testbed(*set, &suite->runs[i], &suite->points[i]);
    if (can_predict(&suite->points[i]) && !needs_no_fit(&suite->points[i]) &&
        !call_points(call, &suite->runs[i], 1, ROWS_TO_FIT, &suite->to_fit[i], failure))
        return false;
    apply_priors(&suite->priors, &suite->sets[i], &suite->points[i]);
    apply_priors(&suite->priors, &suite->sets[i], &suite->to_fit[i]);
    return true;
}

static bool run_set(call_t *call, suite_t *suite, size_t i, failure_t *failure)
{
    simulator_t simulator = call_simulator(call);
    const extent_t with_fit = call_flag(call, "errors-only") ? CHECK_ERRORS : CHECK_ALL;

    simulator.options.left_out = suite->sets[i].testbed.text;
    flush_warnings(call->walsim);
    fprintf(stderr, "Set %zu of %zu: %s\n", i + 1, suite->count, suite_set_name(suite, i).text);
    if (!validation_run(&suite->points[i], &suite->to_fit[i],
                        suite->without_fit ? CHECK_WITHOUT_FIT : with_fit, &simulator,
                        &suite->validations[i], call->notes, failure))
        return false;
    suite->validations[i].is_doubted = suite->sets[i].is_doubted;
    return true;
}

/* Each set is judged by a discrepancy that has seen no run of its machine. */
static bool judge_sets(suite_t *suite, failure_t *failure)
{
    for (size_t i = 0; i <= suite->count; i++) {
        const char *without = i < suite->count ? suite->sets[i].testbed.text : "";
        discrepancy_t *discrepancy = &suite->discrepancies[i];

        *discrepancy = discrepancy_shipped(without);
        if ((suite->is_estimated &&
             !discrepancy_estimate(suite->sets, suite->validations, suite->count, without,
                                   discrepancy, failure)) ||
            (i < suite->count && !validation_judge(&suite->validations[i], *discrepancy)))
            return false;
    }
    return true;
}

static path_t chart_path(const suite_t *suite, size_t set, const char *directory)
{
    g_autofree char *file = g_strconcat(suite_set_name(suite, set).text, ".svg", NULL);

    return path_in(directory, file);
}

static bool check_charts(const call_t *call, const suite_t *suite, const char *directory,
                         failure_t *failure)
{
    if (mkdir(directory, 0777) != 0 && errno != EEXIST)
        return fail(failure, FAILURE_INPUT, "--charts %s: %s", directory, strerror(errno));
    for (size_t i = 0; i < suite->count; i++)
        if (!call_check_output(call, chart_path(suite, i, directory).text, FILE_CHART, failure))
            return false;
    return true;
}

static bool write_charts(const suite_t *suite, const char *directory, failure_t *failure)
{
    for (size_t i = 0; i < suite->count; i++)
        if (suite->validations[i].outcomes != NULL &&
            !validation_chart_write(&suite->validations[i], suite_set_name(suite, i).text,
                                    chart_path(suite, i, directory).text, failure))
            return false;
    return true;
}

static bool check_estimate(const call_t *call, const suite_t *suite, failure_t *failure)
{
    const char *path = call_option(call, "estimate");
    size_t machines = 0;

    for (size_t i = 0; i < suite->count; i++)
        machines += data_set_is_first_of_testbed(suite->sets, i);
    if (suite->without_fit || call_flag(call, "errors-only"))
        return fail(failure, FAILURE_INPUT,
                    "--estimate needs all checks, so it goes with no --no-fit or --errors-only");
    if (machines < FEWEST_TESTBEDS)
        return fail(failure, FAILURE_INPUT,
                    "--estimate needs runs of at least %d machines, and these are of %zu; a file "
                    "names its machine in the column testbed",
                    FEWEST_TESTBEDS, machines);
    if (data_sets_hold(&(data_sets_t){suite->sets, suite->count}, path))
        return fail(failure, FAILURE_INPUT, "--estimate %s would overwrite the runs", path);
    return call_check_output(call, path, FILE_DISCREPANCY, failure);
}

static bool run_suite(call_t *call, suite_t *suite, const data_sets_t *sets, failure_t *failure)
{
    const char *charts = call_option(call, "charts");

    if (suite->without_fit && (charts != NULL || call_flag(call, "errors-only")))
        return fail(failure, FAILURE_INPUT,
                    "--no-fit checks only gains, so it goes with no --charts or --errors-only");
    if (!priors_read(path_in(call->walsim->host.data_directory, PRIORS_FILE).text, &suite->priors,
                     failure))
        return false;
    for (size_t i = 0; i < sets->count; i++)
        if (!load_set(call, suite, &sets->sets[i], sets->count == 1, failure))
            return false;
    if (suite->count == 0)
        return fail(failure, FAILURE_INPUT, "no set can be validated");
    if (suite->is_estimated && !check_estimate(call, suite, failure))
        return false;
    if (charts != NULL && !check_charts(call, suite, charts, failure))
        return false;
    for (size_t i = 0; i < suite->count; i++)
        if (!run_set(call, suite, i, failure))
            return false;
    flush_warnings(call->walsim);
    if (!judge_sets(suite, failure) || (charts != NULL && !write_charts(suite, charts, failure)) ||
        (suite->is_estimated &&
         !suite_write_discrepancy(suite, call_option(call, "estimate"), failure)))
        return false;
    if (suite->without_fit)
        return print_suite_gains(&call->out, suite, call_flag(call, "all"), failure);
    return call_flag(call, "all") ? print_suite_points(&call->out, suite, failure)
                                  : print_suite_summary(&call->out, suite, failure);
}

static bool validate_sets(call_t *call, const data_sets_t *sets, failure_t *failure)
{
    suite_t suite = {.without_fit = call_flag(call, "no-fit"),
                     .is_estimated = call_flag(call, "estimate"),
                     .discrepancies = calloc(sets->count + 1, sizeof(discrepancy_t)),
                     .sets = calloc(sets->count, sizeof(data_set_t)),
                     .runs = calloc(sets->count, sizeof(runs_t)),
                     .points = calloc(sets->count, sizeof(points_t)),
                     .to_fit = calloc(sets->count, sizeof(points_t)),
                     .validations = calloc(sets->count, sizeof(validation_t))};
    bool ok = suite.sets != NULL && suite.runs != NULL && suite.points != NULL &&
                      suite.to_fit != NULL && suite.validations != NULL &&
                      suite.discrepancies != NULL
                  ? run_suite(call, &suite, sets, failure)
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

static bool validate(call_t *call, failure_t *failure)
{
    data_sets_t sets = {0};
    bool ok = call_data_sets(call, &sets, failure) && validate_sets(call, &sets, failure);

    data_sets_free(&sets);
    return ok;
}

static const option_t options[] = {
    {.name = "all", .help = "One row for each point"},
    {.name = "errors-only", .help = "Leave out the intervals and the advice, which is quicker"},
    {.name = "no-fit", .help = "Fit nothing, and check only the gains of changes"},
    {.name = "charts", .argument = "DIR", .help = "Write an SVG chart of each set there"},
    {.name = "estimate",
     .argument = "FILE",
     .help = "Estimate the model's own error from these sets, and write its parameters there"},
    {0},
};

const command_t validate_command = {
    .name = "validate",
    .summary = "Fit on some rows, predict the others, and print the errors",
    .usage = "[RUNS.csv | DIR]... [OPTION]...",
    .description =
        "Each file is one data set. Its costs are fitted to its stock rows only (8 locks, no "
        "attempts, and an atomic insertingAt if it has both kinds), and its other rows are "
        "predicted. A column role, with fit or predict in each row, goes before that rule. The "
        "microbenchmarks atomic-add and spin-lock are predicted with no fit.\n"
        "Gains are checked between rows that differ in the lock count, or in one setting of the "
        "server. The pooled costs and the model's error that a set is judged by have seen no "
        "run of its machine, which the column testbed names.\n"
        "A directory stands for its CSV files. The default is the shipped data, which "
        "takes many minutes.",
    .examples = "walsim validate\n"
                "walsim validate runs.csv --all --charts charts",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .max_operands = ANY_NUMBER,
    .run = validate,
};
