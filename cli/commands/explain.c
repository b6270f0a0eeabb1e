#include "cli/command.h"

static bool explain(call_t *call, failure_t *failure)
{
    return call_ask(call, failure) &&
           call_print(call, call_flag(call, "sensitivity") ? print_sensitivity : print_explanation,
                      failure);
}

static const option_t options[] = {
    {.name = "measured",
     .argument = "FILE",
     .help =
         "Compare with a runs file, a benchmark's log, a table of wait events or a perf report"},
    {.name = "sensitivity", .help = "List instead the uncertain settings that the gain depends on"},
    {0},
};

const command_t explain_command = {
    .name = "explain",
    .job = JOB_ANSWER,
    .summary = "Say what limits throughput, and what would lift it",
    .usage = "[OPTION]...",
    .description =
        "Names the bottleneck, and advises on the lock count as recommend does, but starting from "
        "the scenario's own count. It then simulates the scenario again with one thing changed at "
        "a time, and ranks those changes by their gain. It also shows where the backends' time "
        "goes, and what the holders of insertion locks do while others wait. --verbose adds the "
        "changes that do not help, the hottest cache lines, and percentiles of latency.\n"
        "--measured sets your own figures beside the simulated ones. From a runs file it takes the "
        "rows that agree with your options, and those rows supply the other settings. A perf "
        "report is compared with the simulated CPU time of each function.\n"
        "CSV and JSON have one row for each change, with the largest expected gain first.\n"
        "--sensitivity asks which uncertain settings the gain depends on. It simulates 128 "
        "plausible servers, and lists the settings that matter, with their ranges, effects and "
        "sources. The gain in question is that of another lock count if one may pay, and otherwise "
        "the largest.",
    .examples = "walsim explain --clients 8 --flush-time 5ms\n"
                "walsim explain --machine xeon-5215-2s --workload message --message-bytes 1MB "
                "--clients 80 --fsync off --locks 128",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_VERBOSE,
    .goal = WALSIM_EXPLAIN,
    .run = explain,
};
