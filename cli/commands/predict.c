#include "cli/runs.h"
#include "render/answer.h"

static bool predict(call_t *call, failure_t *failure)
{
    runs_t runs;

    if (!call_about_runs(call, &runs, failure))
        return false;
    const bool answered = call_ask(call, call->question, stdout, failure);
    runs_free(&runs);
    return answered &&
           (call_is_for_people(call) ? print_results(&call->out, call->answer, true, failure)
                                     : print_table(&call->out, &call->answer->table, failure));
}

const command_t predict_command = {
    .name = "predict",
    .summary = "Simulate each row of a runs file",
    .usage = "RUNS.csv [OPTION]...",
    .description =
        "Prints one row for each row of the file, in order. The file needs only columns "
        "of settings; measured columns are not read. A row beats the scenario files, and "
        "an option beats the row. - is standard input.",
    .examples = "walsim predict runs.csv --scenario server.fit --format csv",
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .min_operands = 1,
    .max_operands = 1,
    .run = predict,
};
