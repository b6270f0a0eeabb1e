#include "cli/command.h"

const command_t memory_command = {
    .name = "memory",
    .job = JOB_EXPLORE,
    .summary = "Work out the shared memory that each connection takes",
    .usage = "[RUNS.csv] [OPTION]...",
    .description =
        "Adds up the sizes of PostgreSQL's structures, and prints by how many bytes shared memory "
        "grows for each connection between the 100th and the 1,000th. That depends on pg_version, "
        "max_locks_per_transaction, fast_path_groups and lock_partitions.\n"
        "There is one row for each combination of --vary, or for each row of a runs file.",
    .examples = "walsim memory --vary max_locks_per_transaction=64..1024\n"
                "walsim memory --pg-version 16 --fast-path-groups 64",
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT,
    .max_operands = 1,
    .goal = WALSIM_MEMORY,
    .print = print_memory,
};
