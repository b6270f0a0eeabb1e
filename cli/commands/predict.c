#include "cli/command.h"

static bool predict(call_t *call, failure_t *failure)
{
    return call_stream(call, failure) && call_ask(call, failure) &&
           call_print(call, print_results, failure);
}

const command_t predict_command = {
    .name = "predict",
    .job = JOB_EXPLORE,
    .summary = "Simulate each row of a runs file",
    .usage = "RUNS.csv [OPTION]...",
    .description =
        "Prints one row for each row of the file, in the same order. The file needs only columns "
        "of settings, and any measured columns are not read. A row wins over the scenario files, "
        "and an option wins over the row. The name - stands for standard input. CSV is printed as "
        "it is worked out, and takes little memory however long the file is.",
    .examples = "walsim predict runs.csv --scenario server.fit --format csv",
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_VERBOSE,
    .min_operands = 1,
    .max_operands = 1,
    .goal = WALSIM_PREDICT,
    .run = predict,
};
