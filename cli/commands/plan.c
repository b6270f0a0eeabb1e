#include "cli/command.h"

static const option_t options[] = {
    {.name = "runs", .argument = "N", .help = "How many runs there is time for (default 12)"},
    {.name = "output",
     .argument = "RUNS.csv",
     .help = "The runs file to write",
     .letter = 'o',
     .required = true},
    {0},
};

const command_t plan_command = {
    .name = "plan",
    .job = JOB_OWN_SERVER,
    .summary = "Choose the benchmarks that would settle the question",
    .usage = "--runs N --output RUNS.csv [OPTION]...",
    .description =
        "Writes a plan: a runs file with a row for each run to make, and with walsim's prediction "
        "for it. walsim measure can carry the plan out. The runs go to the lock counts that say "
        "most about which count is best, and to no more builds than that takes. Even a count that "
        "is sure to lose can say much about its neighbours. Equal rows are repeats. With a fit as "
        "--scenario, the plan is for what that fit leaves uncertain.\n"
        "The predictions are for the throw-away server of walsim measure. So shared_buffers is "
        "1GB, max_wal_size is 8GB, and a run begins just after a checkpoint, unless you say "
        "otherwise. Where the disk cannot spare that much WAL, measure takes less, and says so in "
        "its table.",
    .examples = "walsim plan --workload bulk-rows --clients 64 --runs 8 --output plan.csv",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .goal = WALSIM_PLAN,
    .print = print_plan,
};
