#include "cli/command.h"

static bool run(call_t *call, failure_t *failure)
{
    printer_t *print = call_flag(call, "accesses") ? print_accesses : print_result;

    return call_ask(call, failure) &&
           call_print(call, call_flag(call, "profile") ? print_cpu_profile : print, failure);
}

static const option_t options[] = {
    {.name = "accesses",
     .help = "Print instead how often a transaction takes each lock, and makes certain calls"},
    {.name = "profile", .help = "Print instead the CPU time by function, as perf report would"},
    {0},
};

const command_t run_command = {
    .name = "run",
    .job = JOB_EXPLORE,
    .summary = "Simulate one scenario",
    .usage = "[OPTION]...",
    .description =
        "Prints the throughput with its 95% interval, and what limits it. Below that come the "
        "share of the backends in each wait event, and the latency and the WAL of one transaction.",
    .examples = "walsim run --machine 2x16x2 --workload tpcb --clients 128 --locks 32\n"
                "walsim run --scenario postgresql.conf --format json",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_VERBOSE,
    .goal = WALSIM_PREDICT,
    .run = run,
};
