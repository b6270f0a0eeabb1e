#include "cli/command.h"

static const option_t options[] = {
    {.name = "output",
     .argument = "FILE",
     .help = "Write the table there too, as CSV",
     .letter = 'o'},
    {0},
};

const command_t pool_command = {
    .name = "pool",
    .job = JOB_MAINTAIN,
    .summary = "Estimate the costs of heavy contention from many data sets",
    .usage = "[RUNS.csv | DIR]... [OPTION]...",
    .description =
        "Some costs show only under heavy contention, so a fit to small runs cannot find them. "
        "This command estimates them from many data sets together. Each file is one data set, and "
        "a directory stands for its CSV files. The default is the data that comes with walsim, "
        "which takes many minutes and gives the priors.csv that validate reads.\n"
        "The first row of the table is the estimate from all the sets. Each other row leaves out "
        "all the sets of the machine that it names. A file names its machine in the column "
        "testbed, or else in the column machine.",
    .examples = "walsim pool --output priors.csv",
    .options = options,
    .writes = "output",
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_SEED | TAKES_THREADS | TAKES_DURATION |
             TAKES_REPLICATIONS | TAKES_FORCE,
    .max_operands = ANY_NUMBER,
    .goal = WALSIM_POOL,
    .print = print_pooled_costs,
};
