#include "cli/scenarios.h"
#include "cli/series.h"
#include "formats/runs/runs.h"

static bool resolve_row(const call_t *call, const void *context, size_t row, scenario_t *scenario,
                        failure_t *failure)
{
    return call_row(call, context, row, scenario, failure);
}

static bool predict(call_t *call, failure_t *failure)
{
    runs_t runs;
    if (!runs_read(call->operands[0], NULL, RUNS_SETTINGS_ONLY, &runs, call->notes, failure))
        return false;

    const series_t series = {.row_count = runs.row_count,
                             .resolve = resolve_row,
                             .context = &runs,
                             .columns = runs_settings(&runs)};
    const bool printed = series_print(call, &series, failure);
    runs_free(&runs);
    return printed;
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
