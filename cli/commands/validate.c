#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/io/path.h"
#include "cli/command.h"
#include "render/validation/chart.h"

static path_t chart_path(const char *directory, const walsim_table_t *sets, size_t set)
{
    g_autofree char *file = g_strconcat(text_at(sets, set, "set"), ".svg", NULL);

    return path_in(directory, file);
}

static bool check_charts(const call_t *call, const char *directory, const walsim_table_t *sets,
                         failure_t *failure)
{
    for (size_t set = 0; set < walsim_rows(sets); set++)
        if (!walsim_check_output(call->question, chart_path(directory, sets, set).text, "chart",
                                 failure))
            return false;
    return true;
}

static bool prepare_charts(call_t *call, const char *directory, failure_t *failure)
{
    if (call_flag(call, "no-fit"))
        return fail(failure, FAILURE_INPUT,
                    "--no-fit checks only gains, so it goes with no --charts");
    if (!call_ask_dry(call, failure))
        return false;
    if (mkdir(directory, 0777) != 0 && errno != EEXIST)
        return fail(failure, FAILURE_INPUT, "--charts %s: %s", directory, strerror(errno));
    return check_charts(call, directory, call->answer, failure);
}

/* A set that was skipped can have changed another's name, so the files are checked again. */
static bool write_charts(const call_t *call, const char *directory, failure_t *failure)
{
    const walsim_table_t *sets = walsim_table(call->answer, "sets");
    bool ok = check_charts(call, directory, sets, failure);

    for (size_t set = 0; ok && set < walsim_rows(sets); set++)
        ok = validation_chart_write(call->answer, set, chart_path(directory, sets, set).text,
                                    failure);
    return ok;
}

static bool validate(call_t *call, failure_t *failure)
{
    const char *charts = call_option(call, "charts");

    return (charts == NULL || prepare_charts(call, charts, failure)) && call_ask(call, failure) &&
           (charts == NULL || write_charts(call, charts, failure)) &&
           call_print(call, print_validation, failure);
}

static const option_t options[] = {
    {.name = "all", .help = "Also print a row for each measured point"},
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
    .job = JOB_MAINTAIN,
    .summary = "Fit some rows, predict the others, and print the errors",
    .usage = "[RUNS.csv | DIR]... [OPTION]...",
    .description =
        "Each file is one data set, and a directory stands for its CSV files. The default is the "
        "data that comes with walsim, which takes many minutes.\n"
        "The costs of a set are fitted to its stock rows only, and its other rows are predicted. A "
        "stock row has 8 locks and no attempts and, if the set has both kinds, an atomic "
        "insertingAt. A column named role, with fit or predict in each row, overrides that rule. "
        "The microbenchmarks atomic-add and spin-lock are predicted with no fit.\n"
        "Gains are checked between rows that differ in the lock count, or in one setting of the "
        "server.\n"
        "Some costs, and the size of the model's own error, are estimated from many sets. Each set "
        "is judged with estimates that have seen no run of its machine, which its column testbed "
        "names.",
    .examples = "walsim validate\n"
                "walsim validate runs.csv --all --charts charts",
    .options = options,
    .writes = "charts estimate",
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .max_operands = ANY_NUMBER,
    .goal = WALSIM_VALIDATE,
    .keeps = "charts",
    .run = validate,
};
