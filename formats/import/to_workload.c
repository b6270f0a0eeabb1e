/*
 * Converts WAL statistics into a workload: one transaction with the mean number of each kind of
 * record.
 */
#include <math.h>

#include "formats/import/convert.h"

enum {
    TYPICAL_RECORDS = 6 /* in a pgbench transaction, including its commit */
};

/*
 * Returns the last WAL statistics. If there are two cumulative readings, returns their difference.
 */
static wal_statistics_t interval_of(const findings_t *findings, notes_t *notes)
{
    const finding_t *last = findings_last(findings, FINDING_WAL);
    findings_t earlier = {.items = findings->items, .count = (size_t)(last - findings->items)};
    const finding_t *previous = findings_last(&earlier, FINDING_WAL);
    wal_statistics_t wal = last->wal;
    if (!previous)
        return wal;
    const wal_statistics_t *before = &previous->wal;
    bool subtracts = wal.cumulative && before->cumulative && wal.records > before->records &&
                     wal.bytes > before->bytes;
    notes_add(notes, "%s:%d: taking %s", last->place.source, last->place.line,
              subtracts ? "the difference from the reading before" : "the last WAL statistics");
    if (subtracts) {
        wal.records -= before->records;
        wal.bytes -= before->bytes;
        wal.transactions -= before->transactions;
        wal.syncs -= before->syncs;
    }
    return wal;
}

static double guess_transactions(const findings_t *findings, const wal_statistics_t *wal,
                                 notes_t *notes)
{
    const finding_t *run = findings_last(findings, FINDING_RUN);
    double transactions = wal->records / TYPICAL_RECORDS;
    const char *reason = "as many as pgbench's script would take for these records";
    if (!wal->cumulative && wal->kind_count > 0) {
        transactions = 1;
        reason = "since there is no commit record";
    }
    if (wal->syncs > 0 && wal->syncs <= wal->records / 2) {
        transactions = wal->syncs;
        reason = "one for each flush";
    }
    if (run && run->run.transactions > 0 && run->run.transactions <= wal->records / 2) {
        transactions = run->run.transactions;
        reason = "those of the benchmark";
    }
    transactions = fmax(round(transactions), 1);
    notes_add(notes,
              "%s: the transactions are not counted; assumed %.0f, %s (\"walsim import "
              "--transactions N\" sets the number)",
              findings_last(findings, FINDING_WAL)->place.source, transactions, reason);
    return transactions;
}

bool convert_to_transaction(const findings_t *findings, double transactions, wal_statistics_t *wal,
                            notes_t *notes, failure_t *failure)
{
    const finding_t *last = findings_last(findings, FINDING_WAL);
    if (!last)
        return fail(failure, FAILURE_INPUT,
                    "%s: a workload needs WAL statistics: expected pg_waldump --stats or "
                    "pg_stat_wal",
                    findings->items[0].place.source);
    *wal = interval_of(findings, notes);
    if (transactions == 0)
        transactions =
            wal->transactions > 0 ? wal->transactions : guess_transactions(findings, wal, notes);
    if (wal->lacks_commits) {
        wal->records += transactions;
        wal->bytes += COMMIT_RECORD_SIZE * transactions;
    }
    if (wal->records <= transactions || wal->bytes <= COMMIT_RECORD_SIZE * transactions)
        return refuse_at(
            failure, last->place,
            "%.0f records of %.0f bytes in all leave no WAL besides the commits of %.0f "
            "transactions",
            wal->records, wal->bytes, transactions);
    wal->transactions = transactions;
    wal->records = wal->records / transactions - 1;
    wal->bytes = wal->bytes / transactions - COMMIT_RECORD_SIZE;
    for (int i = 0; i < wal->kind_count; i++) {
        wal->kinds[i].count /= transactions;
        wal->kinds[i].bytes /= transactions;
    }
    return true;
}

static void write_block(const char *keyword, double amount, double bytes, FILE *stream)
{
    fprintf(stream, "%s %.*f\n    compute row_cycles\n    insert bytes=%.0f\nend\n", keyword,
            amount >= 1 ? 0 : 6, amount, bytes);
}

static void write_kind(const record_kind_t *kind, FILE *stream)
{
    static const double rarest = 1e-6;
    if (kind->count < rarest)
        return;
    double bytes = fmax(kind->bytes / kind->count, RECORD_HEADER_BYTES);
    double whole = floor(kind->count + rarest);
    fprintf(stream, "\n# %s: %.6g in a transaction\n", kind->name, kind->count);
    if (whole > 0)
        write_block("repeat", whole, bytes, stream);
    if (kind->count - whole >= rarest)
        write_block("sometimes", kind->count - whole, bytes, stream);
}

void write_workload(const wal_statistics_t *wal, FILE *stream)
{
    fprintf(
        stream,
        "# The mean of %.0f transactions. WAL statistics do not give the statements, their CPU\n"
        "# time or the rows and pages that they contend for: \"walsim calibrate\" fits the time.\n"
        "description = %.4g WAL records a transaction, of %.0f bytes in all\n"
        "\nround-trip\nstatement statement_cycles\nassign-xid\n",
        wal->transactions, wal->records + 1, wal->bytes + COMMIT_RECORD_SIZE);
    record_kind_t rest = {.count = wal->records, .bytes = wal->bytes};
    snprintf(rest.name, sizeof rest.name, "%s", wal->kind_count > 0 ? "Other records" : "Records");
    for (int i = 0; i < wal->kind_count; i++) {
        write_kind(&wal->kinds[i], stream);
        rest.count -= wal->kinds[i].count;
        rest.bytes -= wal->kinds[i].bytes;
    }
    write_kind(&rest, stream);
    fputs("\ncommit\n", stream);
}
