#include "cli/command.h"

static const option_t options[] = {
    {.name = "output",
     .argument = "FIT",
     .help = "The file to write the fit to",
     .letter = 'o',
     .required = true},
    {.name = "stock-only",
     .help = "Fit only the rows of a server as released: 8 locks, and no patch"},
    {.name = "role",
     .argument = "fit",
     .help = "Fit only the rows that validate would fit",
     .choices = "fit"},
    {0},
};

const command_t calibrate_command = {
    .name = "calibrate",
    .job = JOB_OWN_SERVER,
    .summary = "Fit the model to measured runs",
    .usage = "RUNS.csv... --output FIT [OPTION]...",
    .description =
        "Adjusts the costs of each machine and workload, such as the CPU time of a statement, "
        "until the simulation matches the measured TPS. It also matches the WAL counters and the "
        "shares of the wait events, where the runs have them. One row is enough, and a file from "
        "walsim observe counts as one. A cost that you give yourself, as an option, a column or a "
        "line of a scenario file, is held fixed.\n"
        "The result is a fit, which is a scenario file. Give it to other commands with --scenario, "
        "and their intervals then cover what the runs left uncertain.\n"
        "If the simulation lacks a large measured wait, has one that was not measured, or needs an "
        "implausible cost, the fit says so. Other commands then give no advice on the lock count "
        "from it.",
    .examples = "walsim calibrate runs.csv --output server.fit\n"
                "walsim recommend --scenario server.fit",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE | TAKES_VERBOSE,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .goal = WALSIM_CALIBRATE,
    .is_sparse = true,
    .print = print_fit,
};
