#include <string.h>

#include "base/timeline_kinds.h"
#include "cli/command.h"

static bool trace(call_t *call, failure_t *failure)
{
    const char *path = call_option(call, "output");

    if (path != NULL && strcmp(path, "-") == 0)
        return walsim_set(call->question, "output", "/dev/stdout", failure) &&
               call_ask(call, failure);
    return call_ask(call, failure) && call_print(call, print_trace, failure);
}

static const option_t options[] = {
    {.name = "output",
     .letter = 'o',
     .argument = "FILE",
     .help = "Write Chrome trace JSON for Perfetto; - is standard output"},
    {.name = "duration",
     .argument = "TIME",
     .help = "The window's length (default: about two transactions, at most 20ms)"},
    {.name = "skip", .argument = "TIME", .help = "Begin this long after the warm-up"},
    {.name = "trigger",
     .argument = "EVENT",
     .choices = TIMELINE_TRIGGERS,
     .help = "Begin just before a backend comes to this, if possible while processes wait for "
             "each other: work, insert, zero, scan, write, spin, fault, flush, no-cpu, "
             "insert-wait, scan-wait, mapping-wait, write-wait, proc-array-wait, row-wait, "
             "other-wait or idle"},
    {.name = "events",
     .argument = "N",
     .help = "End the window after this many events (default 200000)"},
    {.name = "width", .argument = "N", .help = "Characters in a line of the timeline (default 76)"},
    {.name = "show-backends", .argument = "N", .help = "Rows of backends (default 12)"},
    {.name = "show-locks", .argument = "N", .help = "Rows of insertion locks (default 8)"},
    {0},
};

const command_t trace_command = {
    .name = "trace",
    .job = JOB_LEARN,
    .summary = "Draw a timeline of a moment of the simulation",
    .usage = "[--output FILE] [OPTION]...",
    .description =
        "Warms one simulation up, and then records a short window of it. Prints the window as "
        "text, with a row for each backend and each lock.\n"
        "--output also writes it as Chrome's trace JSON, which opens in https://ui.perfetto.dev. "
        "That has tracks for the CPUs, the backends and the locks, and an arrow for each wake-up.",
    .examples = "walsim trace --clients 8 --flush-time 1ms\n"
                "walsim trace --workload bulk-rows --clients 64 --output trace.json",
    .options = options,
    .writes = "output",
    .takes = TAKES_SETTINGS | TAKES_SEED | TAKES_FORCE | TAKES_VERBOSE,
    .goal = WALSIM_TRACE,
    .run = trace,
};
