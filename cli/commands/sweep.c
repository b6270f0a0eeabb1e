#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "cli/resume.h"
#include "render/answer.h"
#include "render/page/sweep_chart.h"

/* Adds to a CSV file whichever rows it lacks. */
static bool complete_file(call_t *call, const char *path, failure_t *failure)
{
    answer_t *answer = call->answer = answer_open(call->question, failure);
    output_table_t settings = {0};
    size_t rows = 0;

    if (answer == NULL)
        return false;
    for (size_t i = 0; i < answer->asked; i++) {
        table_add_row(&settings);
        put_scenario(&settings, &answer->scenarios[answer->of[i]], &answer->columns);
    }
    call->rows_to = resume_open(path, &settings, &rows, failure);
    table_free(&settings);
    if (call->rows_to == NULL)
        return false;
    if (rows > 0)
        notes_add(call->notes, "%s already has %zu of the %zu rows", path, rows, answer->asked);

    answer->table.rows_streamed = rows;
    const bool filled = answer_work_out(answer, call->question, rows, failure);
    if (fclose(call->rows_to) != 0 && filled)
        return fail(failure, FAILURE_SYSTEM, "%s: %s", path, strerror(errno));
    return filled;
}

static bool sweep(call_t *call, failure_t *failure)
{
    const char *chart = call_option(call, "chart");
    const char *resume = call_option(call, "resume");
    const question_t *question = call->question;
    const output_t *out = &call->out;

    if (question->axis_count == 0)
        return fail(failure, FAILURE_INPUT, "sweep needs a --vary, such as --vary locks=1..128");
    if (resume != NULL &&
        (chart != NULL || out->format == FORMAT_JSON || out->format == FORMAT_MARKDOWN))
        return fail(failure, FAILURE_INPUT,
                    "--resume writes only CSV, so it goes with no --chart or other --format");
    if (resume != NULL)
        return complete_file(call, resume, failure);
    return (chart == NULL || sweep_chart_check(question, chart, failure)) &&
           call_ask(call, question, stdout, failure) &&
           (call_is_for_people(call) ? print_results(out, call->answer, chart == NULL, failure)
                                     : print_table(out, &call->answer->table, failure)) &&
           (chart == NULL || sweep_chart_write(question, call->answer, chart, failure));
}

static const option_t options[] = {
    {.name = "chart",
     .argument = "FILE",
     .help = "Also draw TPS against the last --vary as SVG, with a line for each combination of "
             "the others"},
    {.name = "resume",
     .argument = "FILE",
     .help = "Write CSV to this file instead, keeping the rows that the same sweep wrote there "
             "before it was interrupted"},
    {0},
};

const command_t sweep_command = {
    .name = "sweep",
    .summary = "Simulate every combination of some settings' values",
    .usage = "--vary NAME=A,B,C... [OPTION]...",
    .description =
        "Prints one row for each combination. The last --vary changes fastest. A range "
        "doubles from its first value and ends with its last, so 1..24 is 1,2,4,8,16,24. "
        "With --format csv, rows are printed as they finish.",
    .examples = "walsim sweep --vary locks=1..128 --workload bulk-rows --clients 64\n"
                "walsim sweep --vary wal_buffers=4MB..64MB --vary locks=8,64 --format csv\n"
                "walsim sweep --vary clients=16,64 --vary locks=1..128 --chart locks.svg",
    .options = options,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .run = sweep,
};
