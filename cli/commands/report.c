#include <stdlib.h>

#include "cli/command.h"
#include "cli/streams.h"
#include "render/page/command_line.h"
#include "render/page/report.h"

static bool report(call_t *call, failure_t *failure)
{
    const char *path = call_option(call, "output");

    if (!walsim_check_output(call->question, path, "page", failure) || !call_ask(call, failure))
        return false;
    if (*summary_text(call->answer, "conflict") != '\0')
        print_diagnostic("", summary_text(call->answer, "conflict"));

    char *command = command_line((const char *const *)call->argv + 1, (size_t)call->argc - 1);
    const bool written = command != NULL ? report_write(call->answer, call_option(call, "title"),
                                                        command, path, failure)
                                         : fail_no_memory(failure);
    free(command);
    if (written)
        fprintf(stderr, "Wrote %s. Open it in a browser.\n", path);
    return written;
}

static const option_t options[] = {
    {.name = "output",
     .argument = "FILE",
     .letter = 'o',
     .required = true,
     .help = "The HTML page to write"},
    {.name = "measured",
     .argument = "RUNS.csv",
     .help = "Show this file's measurements, and take from them the settings that no option gives"},
    {.name = "title", .argument = "TEXT", .help = "The page's heading"},
    {0},
};

const command_t report_command = {
    .name = "report",
    .job = JOB_ANSWER,
    .summary = "Write the answer as a web page, with charts and a replay",
    .usage = "--output FILE [OPTION]...",
    .description =
        "The page has the advice, a chart of TPS against locks, a heat map of locks against "
        "clients, the waits, and the gains of other changes. It also has a replay of a moment of "
        "the simulation, the assumptions, and this command. It is one file, and works offline.\n"
        "The other changes and the replay start from --locks, which is the stock 8 unless you give "
        "it.",
    .examples = "walsim report --workload bulk-rows --clients 64 --output report.html\n"
                "walsim report --measured runs.csv --scenario server.fit --output report.html",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_STUDY | TAKES_FORCE,
    .goal = WALSIM_REPORT,
    .keeps = "output title",
    .run = report,
};
