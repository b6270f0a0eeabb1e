#include "cli/command.h"
#include "render/page/sweep_chart.h"

static bool sweep(call_t *call, failure_t *failure)
{
    const char *chart = call_option(call, "chart");
    const format_t format = call->out.format;

    if (!call_flag(call, "vary"))
        return fail(failure, FAILURE_INPUT, "sweep needs a --vary, such as --vary locks=1..128");
    if (call_flag(call, "resume") &&
        (chart != NULL || format == FORMAT_JSON || format == FORMAT_MARKDOWN))
        return fail(failure, FAILURE_INPUT,
                    "--resume writes only CSV, so it goes with no --chart or other --format");
    if (call_flag(call, "resume")) {
        call->out.format = FORMAT_CSV;
        return call_ask(call, failure);
    }
    if (chart == NULL)
        return call_stream(call, failure) && call_ask(call, failure) &&
               call_print(call, print_results, failure);
    return call_ask_dry(call, failure) && sweep_chart_check(call->answer, failure) &&
           walsim_check_output(call->question, chart, "chart", failure) &&
           call_ask(call, failure) && call_print(call, print_results, failure) &&
           sweep_chart_write(call->answer, chart, failure);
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
    .job = JOB_EXPLORE,
    .summary = "Simulate every combination of some settings' values",
    .usage = "--vary NAME=A,B,C... [OPTION]...",
    .description =
        "Prints one row for each combination, with the last --vary changing fastest. A range "
        "doubles from its first value and ends with its last, so 1..24 is 1,2,4,8,16,24. With "
        "--format csv and no --chart, each row is printed as soon as it is done.",
    .examples = "walsim sweep --vary locks=1..128 --workload bulk-rows --clients 64\n"
                "walsim sweep --vary wal_buffers=4MB..64MB --vary locks=8,64 --format csv\n"
                "walsim sweep --vary clients=16,64 --vary locks=1..128 --chart locks.svg",
    .options = options,
    .writes = "chart resume",
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE | TAKES_VERBOSE,
    .goal = WALSIM_PREDICT,
    .keeps = "chart",
    .run = sweep,
};
