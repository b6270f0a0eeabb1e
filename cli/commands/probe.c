#include "cli/command.h"

static const option_t options[] = {
    {.name = "output",
     .argument = "FILE",
     .help = "The machine file to write",
     .letter = 'o',
     .required = true},
    {.name = "directory",
     .argument = "DIRECTORY",
     .help = "Where to time writes and flushes: a place on the WAL's disk (default: $TMPDIR or "
             "/tmp)"},
    {.name = "duration",
     .argument = "TIME",
     .help = "Start no further round of experiments after this time (default 10s)"},
    {0},
};

const command_t probe_command = {
    .name = "probe",
    .job = JOB_OWN_SERVER,
    .summary = "Measure this host, and write a machine file",
    .usage = "--output FILE [OPTION]...",
    .description = "Times what the model needs to know of a machine: cache-line transfers, atomic "
                   "operations, the PAUSE instruction, sleeping and waking, page faults, copies, "
                   "CRC, writes and flushes. It uses the CPUs that it is allowed to run on. Each "
                   "figure is the median of many rounds, and comes with their quartiles. It warns "
                   "when the host is too noisy for the figures to be trusted.",
    .examples = "walsim probe --output host.machine\n"
                "walsim probe --output host.machine --directory /var/lib/postgresql",
    .options = options,
    .writes = "output",
    .takes = TAKES_FORMAT | TAKES_FORCE,
    .goal = WALSIM_PROBE,
    .print = print_probe,
};
