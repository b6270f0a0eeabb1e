/*
 * Reads the output of two TPC-C drivers, HammerDB and BenchmarkSQL. Their headline figure is new
 * orders per minute, but a run's TPS comes from the other one, all transactions per minute.
 */
#include <math.h>

#include "formats/import/reader.h"

#define MINUTE (60 * SECOND)

static finding_t *add_run(reader_t *reader, const char *tool, const char *at, double per_minute)
{
    finding_t *run = reader_add(reader, FINDING_RUN, tool, at);
    run->run = (benchmark_t){.tps = round(1000 * per_minute / 60) / 1000};
    bool added = layer_add(&run->settings, SETTING_WORKLOAD, "tpcc", run->place, reader->failure);
    return added ? run : NULL;
}

/* Versions 2 and 3 say "N PostgreSQL TPM at N NOPM", later ones "N NOPM from N PostgreSQL TPM". */
static double hammerdb_tpm(const char *at)
{
    const char *after_new_orders = scan(at, " %d NOPM from", NULL);
    double tpm = 0;
    scan(after_new_orders ? after_new_orders : at, " %d TPM| %d %w TPM| %d %w %w TPM", &tpm);
    return tpm;
}

static bool add_hammerdb_run(reader_t *reader, span_t before, double tpm)
{
    finding_t *run = add_run(reader, "HammerDB", before.end, tpm);
    if (!run ||
        !reader_set(reader, run, SETTING_SCALE, before,
                    "pg_count_ware %d|pg_count_ware = %d|pg_count_ware from %w to %d", 1) ||
        !reader_set(reader, run, SETTING_RUN_TIME, before, "Timing test period of %d", MINUTE))
        return false;
    /* In output without the word "Active", the count includes the user that only keeps time. */
    double users = 0;
    scan_find_last(before, "%d Virtual Users configured", &users);
    if (users > 1 && users <= setting(SETTING_CLIENTS)->max)
        return layer_add_value(&run->settings, SETTING_CLIENTS, users - 1, run->place,
                               reader->failure);
    return reader_set(reader, run, SETTING_CLIENTS, before,
                      "%d Active Virtual Users configured|vuset vu %d", 1);
}

bool read_hammerdb(reader_t *reader)
{
    static const char cut_off[] = "HammerDB's output is cut off: expected a line \"System "
                                  "achieved N NOPM from N PostgreSQL TPM\"";
    span_t rest = reader->all;
    double previous = 0;
    for (span_t match; (match = scan_find(rest, "System achieved", NULL)).start;
         rest.start = match.end) {
        span_t before = {rest.start, match.start};
        double tpm = hammerdb_tpm(match.end);
        /* A job's report repeats the result. */
        bool repeated = tpm == previous && scan_find(before, "HAMMERDB RESULT", NULL).start;
        if (scan_find((span_t){match.end, next_line(next_line(match.end))},
                      "MariaDB TPM|MySQL TPM|Oracle TPM|SQL Server TPM|Db2 TPM|Redis TPM", NULL)
                .start)
            reader_unreadable(reader, match.start, OTHER_DATABASE);
        else if (tpm == 0 && scan(match.end, " %d", NULL))
            reader_unreadable(reader, match.start, cut_off);
        else if (tpm > 0 && !repeated && !add_hammerdb_run(reader, before, tpm))
            return false;
        previous = tpm;
    }
    span_t unfinished =
        scan_find(rest, "Timing test period of|Beginning rampup|HammerDB CLI v%d", NULL);
    if (!unfinished.start && previous == 0)
        unfinished = scan_find(rest, "Vuser %d:", NULL);
    if (previous > 0 && scan(unfinished.start, "HammerDB", NULL))
        return true; /* the next script may only have dropped the schema */
    return !unfinished.start || reader_unreadable(reader, unfinished.start, cut_off);
}

static bool add_benchmarksql_run(reader_t *reader, span_t before, double tpm)
{
    finding_t *run = add_run(reader, "BenchmarkSQL", before.end, tpm);
    return run && reader_set(reader, run, SETTING_SCALE, before, "warehouses = %d", 1) &&
           reader_set(reader, run, SETTING_RUN_TIME, before, "runMins = %d", MINUTE) &&
           reader_set(reader, run, SETTING_CLIENTS, before, "terminals = %d|sutThreads = %d", 1);
}

bool read_benchmarksql(reader_t *reader)
{
    static const char cut_off[] = "BenchmarkSQL's output is cut off: expected a line \"Measured "
                                  "tpmTOTAL = N\" or \"Overall TPM: N\"";
    span_t rest = reader->all;
    double tpm;
    for (span_t match;
         (match = scan_find(rest, "Measured tpmTOTAL = %f|Overall TPM: %d", &tpm)).start;
         rest.start = match.end) {
        span_t before = {rest.start, match.start};
        double new_orders = 0;
        scan_find(before, "Measured tpmC (NewOrders) = %f|Overall NOPM: %d", &new_orders);
        if (scan_find(before, "db=oracle|db=firebird|db=mysql|db=mariadb|db=transact-sql", NULL)
                .start)
            reader_unreadable(reader, match.start, OTHER_DATABASE);
        else if (tpm < 1 || tpm < new_orders)
            reader_unreadable(reader, match.start, cut_off);
        else if (!add_benchmarksql_run(reader, before, tpm))
            return false;
    }
    span_t unfinished =
        scan_find(rest, "Measured tpmC|Overall NOPM|Running Average tpmTOTAL", NULL);
    if (!unfinished.start && rest.start == reader->all.start)
        unfinished = scan_find(rest, "jTPCC :", NULL);
    return !unfinished.start || reader_unreadable(reader, unfinished.start, cut_off);
}
