#include "cli/command.h"

static bool import(call_t *call, failure_t *failure)
{
    return (call->out.format != FORMAT_CSV ||
            walsim_set(call->question, "as_runs", "on", failure)) &&
           call_ask(call, failure) && call_print(call, print_findings, failure);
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
    .job = JOB_OWN_SERVER,
    .summary = "Read the output of pgbench, lscpu, pg_waldump and the like",
    .usage = "FILE... [--output FILE]",
    .description =
        "Recognises a file by its content, and says what it found. The output may be quoted in a "
        "mail, with prose around it. The name - stands for standard input.\n"
        "It reads benchmarks (pgbench, sysbench, HammerDB, BenchmarkSQL and tables of results), "
        "the WAL (pg_waldump with or without --stats, pg_stat_wal, pg_stat_statements and EXPLAIN "
        "(WAL)), tables of wait events, and perf report. It also reads disks (pg_test_fsync, fio "
        "and pg_stat_io), settings (postgresql.conf, SHOW ALL, pg_settings, and the YAML of "
        "Patroni, CloudNativePG and Zalando's operator), and machines (lscpu, /proc/cpuinfo, "
        "numactl --hardware, hwloc's XML and latency matrices).\n"
        "From pg_waldump's records, of any length, --output learns a workload: its kinds of "
        "transaction, their steps, the tables and their hot rows. Statistics alone give only a "
        "mean transaction, which waits for no row.\n"
        "With --format csv, benchmarks are printed as a runs file. Settings that you give as "
        "options, such as --locks, are added to its rows.",
    .examples =
        "walsim import mail.txt\n"
        "walsim import postgresql.conf pgbench.log --locks 64 --format csv\n"
        "pg_waldump -p pg_wal -s 4/5A000000 -n 100000 | walsim import - --output ours.workload\n"
        "lscpu | walsim import - --output ours.machine",
    .options = options,
    .writes = "output",
    .takes = TAKES_FORMAT | TAKES_SETTINGS | TAKES_FORCE,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .goal = WALSIM_IMPORT,
    .is_sparse = true,
    .run = import,
};
