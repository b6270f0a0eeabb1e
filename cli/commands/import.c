/* walsim import: shows what other tools' output holds, and writes it as one of walsim's files. */
#include "cli/import/listing.h"
#include "cli/import/product.h"

static bool read_files(call_t *call, findings_t *findings, failure_t *failure)
{
    for (size_t i = 0; i < call->operand_count; i++)
        if (!findings_read_file(findings, call->operands[i], call->notes, failure))
            return false;
    return true;
}

static bool report(call_t *call, const findings_t *findings, const journal_t *journal,
                   failure_t *failure)
{
    const char *path = call_option(call, "output");
    if (path && !product_write(call, findings, journal, path, failure))
        return false;
    bool prints_runs = call->out.format == FORMAT_CSV && findings_count(findings, FINDING_RUN) > 0;
    if (call_flag(call, "transactions") &&
        (!path || product_for(path, findings) != PRODUCT_WORKLOAD))
        notes_add(call->notes, "--transactions counts only in a workload file; add --output");
    if (call->question->settings.count + call->question->file_count > 0 && !path && !prints_runs)
        notes_add(call->notes, "settings are added only to runs in CSV, and to --output");
    if (!prints_runs && *findings->missing.message != '\0')
        notes_add(call->notes, "%s", findings->missing.message);
    if (!prints_runs)
        return print_findings(call, findings, failure);
    output_table_t table = {0};
    if (tabulate_runs(call, findings, &table, failure))
        return call_print_table(call, &table, failure);
    table_free(&table);
    return false;
}

static bool run_import(call_t *call, failure_t *failure)
{
    g_autoptr(journal_t) journal = journal_new();
    findings_t findings = {.host = call->walsim->host,
                           .sink = {call_option(call, "output") ? journal_add : NULL, journal}};
    bool done = read_files(call, &findings, failure) && report(call, &findings, journal, failure);
    findings_free(&findings);
    return done;
}

static const option_t options[] = {
    {.name = "output",
     .letter = 'o',
     .argument = "FILE",
     .help = "Write a runs file (.csv), a workload (.workload), a machine (.machine) or a scenario "
             "(.scenario); any other name gets what suits the input"},
    {.name = "transactions",
     .argument = "N",
     .help = "How many transactions wrote the WAL that the statistics count"},
    {0},
};

const command_t import_command = {
    .name = "import",
    .summary = "Read the output of pgbench, lscpu and other tools",
    .usage = "FILE... [--output FILE]",
    .description =
        "Recognises by their content the output of pgbench, sysbench, HammerDB and BenchmarkSQL, "
        "and tables of results; pg_waldump with or without --stats, pg_stat_wal, "
        "pg_stat_statements and EXPLAIN (WAL); tables of wait events, and perf report; "
        "pg_test_fsync, fio and pg_stat_io; postgresql.conf, SHOW ALL, pg_settings, and the YAML "
        "of "
        "Patroni, CloudNativePG and Zalando's operator; lscpu, /proc/cpuinfo, numactl --hardware, "
        "hwloc's XML and latency matrices. They may be quoted in a mail, with prose around them. "
        "- is standard input.\n"
        "From pg_waldump's records, of any length, --output learns a workload: its kinds of "
        "transaction, their steps, the tables and their hot rows. Statistics give only a mean "
        "transaction, which waits for no row.\n"
        "With --format csv, benchmarks are printed as a runs file. Settings given as options, such "
        "as --locks, label its rows.",
    .examples =
        "walsim import mail.txt\n"
        "walsim import postgresql.conf pgbench.log --locks 64 --format csv\n"
        "pg_waldump -p pg_wal -s 4/5A000000 -n 100000 | walsim import - --output ours.workload\n"
        "lscpu | walsim import - --output ours.machine",
    .options = options,
    .takes = TAKES_FORMAT | TAKES_SETTINGS | TAKES_FORCE,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_import,
};
