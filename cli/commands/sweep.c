#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "cli/overwrite.h"
#include "cli/resume.h"
#include "render/answer.h"
#include "render/page/sweep_chart.h"

static const scenario_t *scenario_at(const answer_t *answer, size_t row)
{
    return &answer->scenarios[answer->of[row]];
}

static bool is_first_of_its_files(const answer_t *answer, size_t row)
{
    const scenario_t *scenario = scenario_at(answer, row);

    while (row-- > 0)
        if (strcmp(scenario_at(answer, row)->machine, scenario->machine) == 0 &&
            strcmp(scenario_at(answer, row)->workload, scenario->workload) == 0)
            return false;
    return true;
}

/*
 * A row does not show what is in a fit, a workload or a machine file, nor the seed. But results are
 * repeatable, so simulating it again shows whether it answers the same question.
 */
static bool check_row(const call_t *call, const resumed_t *file, size_t row, failure_t *failure)
{
    static const char *const columns[] = {"tps", "tps_low", "tps_high"};
    const question_t question =
        question_about(call->question, WALSIM_PREDICT, scenario_at(call->answer, row), 1);
    answer_t *again = walsim_ask(&question, failure);
    phrase_t result = {""};

    if (again == NULL)
        return false;
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        word_t cell;

        walsim_text(again, 0, columns[i], cell.text, sizeof cell.text);
        append_text(result.text, sizeof result.text, "%s%s", i > 0 ? "," : "", cell.text);
    }
    walsim_answer_free(again);
    return strcmp(result.text, file->results->pdata[row]) == 0 ||
           fail(
               failure, FAILURE_INPUT,
               "%s:%zu: this row now gives another result, so the fit, the workload, the machine, "
               "an "
               "option such as --seed, or walsim itself has changed; start again with another file",
               file->path, row + 2);
}

static bool check_rows(const call_t *call, const resumed_t *file, failure_t *failure)
{
    for (size_t row = 0; row < file->results->len; row++)
        if ((row + 1 == file->results->len || is_first_of_its_files(call->answer, row)) &&
            !check_row(call, file, row, failure))
            return false;
    return true;
}

/* Adds to a CSV file whichever rows it lacks. */
static bool complete_file(call_t *call, const char *path, failure_t *failure)
{
    answer_t *answer = call->answer = answer_open(call->question, failure);
    output_table_t expected = {0};
    resumed_t file;

    if (answer == NULL)
        return false;
    for (size_t i = 0; i < answer->count; i++)
        put_scenario(&expected, &answer->scenarios[i], &answer->columns);
    put_result(&expected, &(result_t){.basis = BASIS_PRESETS});
    for (size_t i = 0; i < answer->asked; i++) {
        table_add_row(&expected);
        put_scenario(&expected, scenario_at(answer, i), &answer->columns);
    }

    bool ok = resume_open(&file, path, &expected, failure) && check_rows(call, &file, failure) &&
              resume_truncate(&file, failure);
    const size_t rows = file.results->len;
    table_free(&expected);
    if (ok && rows > 0)
        notes_add(call->notes, "%s already has %zu of the %zu rows", path, rows, answer->asked);
    call->rows_to = file.stream;
    answer->table.rows_streamed = rows;
    ok = ok && answer_work_out(answer, call->question, rows, failure);
    if (!resume_close(&file) && ok)
        return fail(failure, FAILURE_SYSTEM, "%s: %s", path, strerror(errno));
    return ok;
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
    return (chart == NULL || (sweep_chart_check(question, failure) &&
                              call_check_output(call, chart, FILE_CHART, failure))) &&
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
     .help =
         "Write CSV to this file instead, keeping the rows that the same sweep wrote there "
         "before it was interrupted. Some are simulated again, to see that nothing has changed"},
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
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .run = sweep,
};
