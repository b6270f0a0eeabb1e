#include <stdlib.h>

#include "cli/command.h"
#include "cli/measure/builds.h"
#include "cli/measure/display.h"
#include "cli/measure/gains.h"
#include "cli/measure/mail.h"
#include "cli/measure/request.h"
#include "cli/runs.h"
#include "cli/signals.h"
#include "render/prose.h"

/* Programs get the runs alone, so the gains and the mail then go to standard error. */
static bool print_outcome(call_t *call, display_t *display, output_table_t *gains, const char *mail,
                          failure_t *failure)
{
    const output_t out =
        call_is_for_people(call) ? call->out : (output_t){stderr, FORMAT_TABLE, false};

    if (!call_print_table(call, &display->table, failure))
        return false;
    if (gains->row_count > 0) {
        print_gap(&out);
        print_paragraph(&out,
                        "Measured gain over the first build, from the geometric means of the runs. "
                        "low to high is its 95%% interval, which takes two repeats or more.");
        print_gap(&out);
        if (!print_table(&out, gains, failure))
            return false;
    }
    if (mail != NULL)
        fprintf(out.stream, out.format == FORMAT_MARKDOWN ? "\n```text\n%s```\n" : "\n%s", mail);
    return flush_results(out.stream, failure);
}

static bool carry_out(call_t *call, const builds_t *builds, display_t *display, failure_t *failure)
{
    g_autofree measurement_t *measurements = g_new0(measurement_t, builds->count);
    output_table_t gains = {0};
    size_t opened = 0;
    bool ok = true;

    for (; ok && opened < builds->count; opened++)
        ok = measure_open(&measurements[opened], &builds->options[opened], call->notes, failure);
    flush_warnings(call->walsim);
    for (size_t i = 0; ok && i < opened; i++)
        display->planned += display_plan(&measurements[i]);

    const bool runs = ok && !call_flag(call, "dry-run");
    if (runs) {
        ok = measure_run(measurements, opened, signals_defer(), failure);
        put_measured_gains(&gains, display->runs, measurements, opened, &display->varied);
    }
    /* The runs point into the measurements, so the mail is written now and printed last. */
    g_autofree char *mail = ok && runs ? mail_text(display, measurements) : NULL;
    while (opened > 0)
        measure_close(&measurements[--opened], ok ? NULL : failure);
    if (!ok && display->runs->len > 0)
        fail_at(failure, "stopped after %u of %zu runs, which %s keeps", display->runs->len,
                display->planned, builds->options->output);
    if (ok && runs && display->runs->len == 0)
        ok = fail(failure, FAILURE_INPUT, "no row is for these builds");
    ok = ok && (!runs || print_outcome(call, display, &gains, mail, failure));
    table_free(&gains);
    return ok;
}

static bool measure(call_t *call, failure_t *failure)
{
    g_autoptr(GArray) done = g_array_new(FALSE, FALSE, sizeof(measured_run_t));
    display_t display = {.call = call, .runs = done};
    measure_options_t options = {.on_run = display_run, .context = &display};
    builds_t builds = {0};
    runs_t plan = {0};
    bool ok = request_read(call, &options, failure) &&
              (!options.is_planned || call_about_runs(call, &plan, failure)) &&
              builds_read(call, &options, &plan, &builds, failure);

    display.varied = options.is_planned ? (setting_list_t){{SETTING_LOCKS, SETTING_CLIENTS}, 2}
                                        : question_columns(call->question);
    ok = ok && carry_out(call, &builds, &display, failure);
    table_free(&display.table);
    notes_free(&display.deviations);
    builds_free(&builds);
    runs_free(&plan);
    g_strfreev(options.pgbench_options);
    g_strfreev(options.target.parameters);
    return ok;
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
    .summary = "Benchmark a real server and append to a runs file",
    .usage = "[PLAN.csv] [--bindir DIRECTORY... | -h HOST -d DATABASE | URI] [OPTION]...",
    .description =
        "Runs pgbench at several client counts, in shuffled repeats, and adds a row to the runs "
        "file as each run ends: the server's settings, TPS, WAL counters and wait shares. It "
        "connects as psql does, to version 15 or later. Its tables go into a schema of its own, "
        "which it drops at the end, also after Ctrl-C. It refuses a database from which logical "
        "replication would send them on.\n"
        "With --bindir it starts a throw-away server instead, which gets the server settings that "
        "you give or vary. A setting of the build, such as --locks 64, labels the rows of a "
        "patched server.\n"
        "Several builds are interleaved, and their gains over the first are printed. A setting of "
        "the build then belongs to the --bindir before it.\n"
        "Given a runs file, such as plan writes, it runs each row on the build that the row asks "
        "for, and --dry-run names the builds that are lacking. The plan's predictions are kept "
        "beside the measurements, and a last table sets them side by side, fit for a mail.",
    .examples = "walsim measure -d bench --workload bulk-rows --clients 1,4,16,64\n"
                "walsim measure --bindir /usr/local/pgsql/bin --vary wal_buffers=1MB,16MB\n"
                "walsim measure plan.csv --bindir stock/bin --bindir patched/bin --locks 64\n"
                "walsim measure -d shop --script orders.sql --locks 64 --output patched.csv",
    .options = options,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_SEED,
    .max_operands = 1,
    .run = measure,
};
