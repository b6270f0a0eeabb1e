#include "cli/command.h"
#include "cli/login.h"

static const option_t options[] = {
    {"output", "FILE", "The scenario file to write", .letter = 'o', .required = true},
    {"duration", "TIME", "How long to watch (default 60s)", .letter = 'T'},
    LOGIN_OPTIONS,
    {0},
};

const command_t observe_command = {
    .name = "observe",
    .job = JOB_OWN_SERVER,
    .summary = "Watch a live server, read-only, and write a scenario",
    .usage = "--output FILE [-h HOST] [DATABASE | URI] [OPTION]...",
    .description = "Connects as psql does, as a role with pg_monitor, and runs nothing but SELECT. "
                   "It reads the settings and the WAL's counters, and samples the wait events. "
                   "From those it writes a scenario, which it simulates and adjusts until that "
                   "reproduces what it saw. If it cannot, it says so.\n"
                   "If the role may use pg_walinspect, the workload is learnt from up to 16MB of "
                   "WAL, without any row's data, and is written beside the scenario. Otherwise one "
                   "of the preset workloads stands in for it.\n"
                   "A server cannot tell its machine, its CPU quota or its disk's limits, so give "
                   "those that you know as options.",
    .examples = "walsim observe -h db1 -U monitor -d shop --machine 16 --output shop.scenario\n"
                "walsim explain --scenario shop.scenario",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORCE,
    .goal = WALSIM_OBSERVE,
    .keeps = "no-password",
    .print = print_observation,
};
