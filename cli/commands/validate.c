#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/runs.h"
#include "cli/validate/operands.h"
#include "formats/path.h"
#include "render/validation/chart.h"
#include "render/validation/tables.h"

/* Starts the pooled costs from an estimate that has not seen the set, if there is one. */
static void apply_priors(const priors_t *priors, const data_set_t *set, points_t *points)
{
    const pooled_costs_t *pooled = priors_without(priors, set->name);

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
    suite->sets[suite->count++] = *set;
    if (!call_points(call, &suite->runs[i], 1, ROWS_TO_FIT, &suite->to_fit[i], failure))
        return false;
    apply_priors(&suite->priors, set, &suite->points[i]);
    apply_priors(&suite->priors, set, &suite->to_fit[i]);
    return true;
}

static bool run_set(call_t *call, suite_t *suite, size_t i, failure_t *failure)
{
    const char *charts = call_option(call, "charts");
    simulator_t simulator = call_simulator(call);
    char path[PATH_MAX];

    handle_tell(call->walsim);
    fprintf(stderr, "Set %zu of %zu: %s\n", i + 1, suite->count, suite->sets[i].name);
    if (suite->without_fit) {
        suite->validations[i].points = &suite->points[i];
        return gain_checks_run(&suite->points[i], NULL, &simulator, &suite->validations[i].unfitted,
                               failure);
    }
    if (!validation_run(&suite->points[i], &suite->to_fit[i], call_flag(call, "errors-only"),
                        &simulator, &suite->validations[i], call->notes, failure))
        return false;
    if (charts == NULL)
        return true;
    snprintf(path, sizeof path, "%s/%s.svg", charts, suite->sets[i].name);
    return validation_chart_write(&suite->validations[i], suite->sets[i].name, path, failure);
}

/* Each set is judged by an error of the model that has seen no run of its source. */
static void judge_sets(suite_t *suite)
{
    g_autofree const gain_checks_t **others = g_new(const gain_checks_t *, 2 * suite->count);

    for (size_t i = 0; i <= suite->count; i++) {
        model_error_t error = SHIPPED_MODEL_ERROR;
        size_t count = 0;

        for (size_t j = 0; j < suite->count; j++) {
            if (i < suite->count && data_sets_share_source(&suite->sets[i], &suite->sets[j]))
                continue;
            others[count++] = &suite->validations[j].unfitted;
            others[count++] = &suite->validations[j].fitted;
        }
        suite->has_error = model_error_estimate(others, count, BASIS_PRESETS, &error.without_fit);
        suite->has_fitted_error = model_error_estimate(others, count, BASIS_FIT, &error.with_fit);
        suite->error = error;
        if (i < suite->count)
            validation_judge(&suite->validations[i], error);
    }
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
    if (charts != NULL && mkdir(charts, 0777) != 0 && errno != EEXIST)
        return fail(failure, FAILURE_INPUT, "--charts %s: %s", charts, strerror(errno));
    for (size_t i = 0; i < suite->count; i++)
        if (!run_set(call, suite, i, failure))
            return false;
    handle_tell(call->walsim);
    judge_sets(suite);
    if (suite->without_fit)
        return print_suite_gains(&call->out, suite, call_flag(call, "all"), failure);
    return call_flag(call, "all") ? print_suite_points(&call->out, suite, failure)
                                  : print_suite_summary(&call->out, suite, failure);
}

static bool validate_sets(call_t *call, const data_sets_t *sets, failure_t *failure)
{
    suite_t suite = {.without_fit = call_flag(call, "no-fit"),
                     .sets = calloc(sets->count, sizeof(data_set_t)),
                     .runs = calloc(sets->count, sizeof(runs_t)),
                     .points = calloc(sets->count, sizeof(points_t)),
                     .to_fit = calloc(sets->count, sizeof(points_t)),
                     .validations = calloc(sets->count, sizeof(validation_t))};
    bool ok = suite.sets != NULL && suite.runs != NULL && suite.points != NULL &&
                      suite.to_fit != NULL && suite.validations != NULL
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
    {.name = "no-fit", .help = "Fit nothing, and check only the gains of other lock counts"},
    {.name = "charts", .argument = "DIR", .help = "Write an SVG chart of each set there"},
    {0},
};

const command_t validate_command = {
    .name = "validate",
    .summary = "Fit on some rows, predict the others, and print the errors",
    .usage = "[RUNS.csv | DIR]... [OPTION]...",
    .description =
        "Each file is one data set. Its costs are fitted to its stock rows only (8 locks, no "
        "attempts, and an atomic insertingAt if it has both kinds), and its other rows are "
        "predicted. A column role, with fit or predict in each row, goes before that rule.\n"
        "A directory stands for its CSV files. The default is the shipped data, which "
        "takes many minutes.",
    .examples = "walsim validate\n"
                "walsim validate runs.csv --all --charts charts",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .max_operands = ANY_NUMBER,
    .run = validate,
};
