#include <stdlib.h>

#include "cli/command.h"
#include "cli/measure/display.h"
#include "cli/measure/request.h"
#include "cli/signals.h"

static bool carry_out(call_t *call, const measure_options_t *options, display_t *display,
                      failure_t *failure)
{
    measurement_t measurement;
    bool ok = measure_open(&measurement, options, call->notes, failure);
    const bool runs = ok && !call_flag(call, "dry-run");
    if (ok) {
        display->planned = measurement.point_count * (size_t)options->repeats;
        handle_tell(call->walsim);
        display_plan(&measurement);
    }
    if (runs)
        ok = measure_run(&measurement, signals_defer(), failure);
    measure_close(&measurement, ok ? NULL : failure);
    if (!ok && measurement.done > 0)
        fail_at(failure, "stopped after %zu of %zu runs, which %s keeps", measurement.done,
                display->planned, options->output);
    return ok && (!runs || call_print_table(call, &display->table, failure));
}

static bool measure(call_t *call, failure_t *failure)
{
    display_t display = {.call = call};
    measure_options_t options = {.on_run = display_run, .context = &display};
    scenario_t *scenarios = request_read(call, &options, failure);

    options.scenarios = scenarios;
    options.scenario_count = question_count(call->question);
    display.varied = question_columns(call->question);
    const bool ok = scenarios != NULL && carry_out(call, &options, &display, failure);

    table_free(&display.table);
    free(scenarios);
    g_strfreev(options.pgbench_options);
    g_strfreev(options.site.parameters);
    return ok;
}

static const option_t options[] = {
    {"output", "FILE", "The runs file to add to (default runs.csv)", .letter = 'o'},
    {"clients", "LIST", "Client counts, such as 1,2,8 or 1..64 (default: from 1 to four a CPU)",
     .letter = 'c'},
    {"duration", "TIME", "The length of a run, the same as --run-time (default 10s)",
     .letter = 'T'},
    {"warm-up", "TIME", "An unmeasured run before each run (default 1s)", .letter = 0},
    {"repeats", "N", "Runs of each combination (default 3)", .letter = 0},
    {"replications", "N", "The same as --repeats", .letter = 0},
    {"script", "FILE", "Run this pgbench script, and write its workload file", .letter = 'f'},
    {"protocol", "MODE", "pgbench's protocol (default: query_mode, but simple for a --script)",
     .choices = "simple extended prepared", .letter = 'M'},
    {"define", "NAME=VALUE", "A variable of the script. Repeatable", .letter = 'D'},
    {"dry-run", NULL, "Only say what would be done", .letter = 0},
    {"host", "HOST", "The server's host, or its socket's directory", .letter = 'h'},
    {"port", "PORT", "The server's port", .letter = 'p'},
    {"username", "NAME", "The database user", .letter = 'U'},
    {"dbname", "NAME", "The database, or a connection string or URI", .letter = 'd'},
    {"password", NULL, "Ask for a password at once", .letter = 'W'},
    {"no-password", NULL, "Never ask for a password", .letter = 'w'},
    {"pgbench", "PROGRAM", "The pgbench to run (default: that in --bindir, or on PATH)",
     .letter = 0},
    {"bindir", "DIRECTORY", "Start a throw-away server from the programs here", .letter = 0},
    {"directory", "DIRECTORY", "Where its data goes (default: $TMPDIR or /tmp)", .letter = 0},
    {"set", "NAME=VALUE", "Any further parameter of that server. Repeatable", .letter = 0},
    {"run-as", "USER", "Whom root runs that server as (default nobody)", .letter = 0},
    {0},
};

const command_t measure_command = {
    .name = "measure",
    .summary = "Benchmark a real server and append to a runs file",
    .usage = "[--bindir DIRECTORY | -h HOST -d DATABASE] [OPTION]...",
    .description =
        "Runs pgbench at several client counts, in shuffled repeats, and adds a row to the runs "
        "file as each run ends: the server's settings, TPS, WAL counters and wait shares. It "
        "connects as psql does, to version 15 or later. Its tables go into a schema of its own, "
        "which it drops at the end, also after Ctrl-C.\n"
        "With --bindir it starts a throw-away server instead, which gets the server settings that "
        "you give or vary. A setting of the build, such as --locks 64, labels the rows of a "
        "patched server.",
    .examples = "walsim measure -d bench --workload bulk-rows --clients 1,4,16,64\n"
                "walsim measure --bindir /usr/local/pgsql/bin --vary wal_buffers=1MB,16MB\n"
                "walsim measure -d shop --script orders.sql --locks 64 --output patched.csv",
    .options = options,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_SEED,
    .run = measure,
};
