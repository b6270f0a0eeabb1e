#include "cli/command.h"
#include "cli/login.h"

/* Programs get the runs alone, so the gains then go to standard error. */
static bool measure(call_t *call, failure_t *failure)
{
    const output_t aside = {.stream = stderr, .format = FORMAT_TABLE};

    if (!call_ask(call, failure))
        return false;
    return call_flag(call, "dry-run") ||
           (call_print(call, print_measured_runs, failure) &&
            print_measured_gains(call_is_for_people(call) ? &call->out : &aside, call->answer,
                                 failure));
}

static const option_t options[] = {
    {"output", "FILE", "The runs file to add to (default runs.csv)", .letter = 'o'},
    {"clients", "LIST", "Client counts, such as 1,2,8 or 1..64 (default: from 1 to four a CPU)",
     .letter = 'c'},
    {"duration", "TIME", "The length of a run, the same as --run-time (default 10s)",
     .letter = 'T'},
    {"warm-up", "TIME", "An unmeasured run before each run (default 1s)", .letter = 0},
    {"repeats", "N", "Runs of each combination (default 3, or 1 with a plan)", .letter = 0},
    {"replications", "N", "The same as --repeats", .letter = 0},
    {"script", "FILE", "Run this pgbench script, and write its workload file. Repeatable",
     .letter = 'f'},
    {"protocol", "MODE", "pgbench's protocol (default: query_mode, but simple for a --script)",
     .choices = "simple extended prepared", .letter = 'M'},
    {"define", "NAME=VALUE", "A variable of the script. Repeatable", .letter = 'D'},
    {"dry-run", NULL, "Only say what would be done", .letter = 0},
    LOGIN_OPTIONS,
    {"pgbench", "PROGRAM", "The pgbench to run (default: that in --bindir, or on PATH)",
     .letter = 0},
    {"bindir", "DIRECTORY", "Start a throw-away server from the programs here. Repeatable",
     .letter = 0},
    {"directory", "DIRECTORY", "Where its data goes (default: $TMPDIR or /tmp)", .letter = 0},
    {"set", "NAME=VALUE", "Any further parameter of that server. Repeatable", .letter = 0},
    {"run-as", "USER", "Whom root runs that server as (default nobody)", .letter = 0},
    {0},
};

const command_t measure_command = {
    .name = "measure",
    .job = JOB_OWN_SERVER,
    .summary = "Benchmark a real server, and add the runs to a file",
    .usage = "[PLAN.csv] [--bindir DIRECTORY... | -h HOST -d DATABASE | URI] [OPTION]...",
    .description =
        "Runs pgbench with several numbers of clients, and repeats the runs in a shuffled order. "
        "As each run ends, it adds a row to the runs file, with the server's settings, the TPS, "
        "the WAL counters and the shares of the wait events.\n"
        "It connects as psql does, to version 15 or later. Its tables go into a schema of its own, "
        "which it drops at the end, and also after Ctrl-C. It refuses a database from which "
        "logical replication would send them on.\n"
        "With --bindir it starts a throw-away server instead, which gets the server settings that "
        "you give or vary. walsim cannot see how a server was compiled, so name a patched build's "
        "settings, as in --locks 64. They belong to the --bindir before them. The runs of several "
        "builds are interleaved, and their gains over the first build are printed.\n"
        "Given a plan, which is a runs file such as walsim plan writes, it runs each row on the "
        "build that the row asks for. --dry-run names the builds that are missing. The plan's "
        "predictions are kept beside the measurements, and a last table sets the two side by side, "
        "ready for a mail.",
    .examples = "walsim measure -d bench --workload bulk-rows --clients 1,4,16,64\n"
                "walsim measure --bindir /usr/local/pgsql/bin --vary wal_buffers=1MB,16MB\n"
                "walsim measure plan.csv --bindir stock/bin --bindir patched/bin --locks 64\n"
                "walsim measure -d shop --script orders.sql --locks 64 --output patched.csv",
    .options = options,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_SEED,
    .max_operands = 1,
    .goal = WALSIM_MEASURE,
    .keeps = "no-password",
    .run = measure,
};
