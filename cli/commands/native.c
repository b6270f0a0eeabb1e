#include "cli/command.h"

static const option_t options[] = {
    {.name = "duration",
     .argument = "TIME",
     .help = "Real time of each run on threads, a fifth of it warm-up (default 2s)"},
    {.name = "replications",
     .argument = "N",
     .help = "Runs on threads for each row; the one of median TPS is shown (default 1)"},
    {.name = "directory",
     .argument = "DIR",
     .help = "Where the log is written and flushed (default $TMPDIR, or /tmp)"},
    {.name = "log-size",
     .argument = "SIZE",
     .help = "How much of the log is kept and checked, in segments of 16MB (default 128MB)"},
    {0},
};

const command_t native_command = {
    .name = "native",
    .job = JOB_LEARN,
    .summary = "Run the model on real threads, beside the simulator",
    .usage = "[SETTINGS] [--vary NAME=A,B,C]...",
    .description =
        "Runs the same source code as the simulator does, but on this host's threads, atomic "
        "operations and semaphores, with real WAL buffers and a real file. Then it reads the log "
        "back, and fails unless every record is whole and linked to the one before it.\n"
        "In CSV, tps is measured on the threads, and tps_simulated is the simulator's. --machine "
        "describes this host to the simulator. Its default is \"host\", and a file from walsim "
        "probe is more accurate.",
    .examples = "walsim native --workload message --clients 16 --fsync off\n"
                "walsim native --machine this.machine --workload message-burst --vary locks=1..64",
    .options = options,
    .takes = TAKES_FORMAT | TAKES_SETTINGS | TAKES_VARY | TAKES_SEED | TAKES_THREADS |
             TAKES_PRECISION | TAKES_VERBOSE,
    .goal = WALSIM_NATIVE,
    .print = print_native,
};
