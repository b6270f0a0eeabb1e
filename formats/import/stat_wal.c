/* Reads WAL statistics from pg_stat_wal, pg_stat_statements, or any query with their columns. */
#include <math.h>

#include "formats/import/reader.h"

#define NO_TOTALS "!select_*|!*per_*|!*avg*|!*mean*|!*_rate*|!*pct*|!*percent*|"

enum {
    RECORDS,
    BYTES,
    BUFFERS_FULL,
    COMMITS,
    SYNCS,
    STATEMENT,
};

static const sheet_kind_t kind = {
    .hints = "wal_rec|wal rec",
    /* NOLINTNEXTLINE(bugprone-suspicious-missing-comma) */
    .columns = {[RECORDS] = NO_TOTALS "wal_records|*wal_records*",
                [BYTES] = NO_TOTALS "!*fpi*|wal_bytes|*wal_bytes*|wal_size*|wal_volume*|"
                                    "wal_generated*|total_wal*|wal_total*|wal_written*|wal_?b|"
                                    "wal_?ib|pg_size_pretty|bytes",
                [BUFFERS_FULL] = NO_TOTALS "wal_buffers_full|*buffers_full*",
                [COMMITS] = NO_TOTALS "xact_commit|*xact_commit*|commits|transactions",
                [SYNCS] = "wal_sync",
                [STATEMENT] = "query|queryid|calls|short_query|left|substring|substr"},
    .required = 1,
};

static wal_statistics_t reading_of(const sheet_t *table, size_t row)
{
    return (wal_statistics_t){.records = sheet_number(table, row, RECORDS),
                              .bytes = sheet_number(table, row, BYTES),
                              .buffers_full = sheet_number(table, row, BUFFERS_FULL),
                              .transactions = sheet_number(table, row, COMMITS),
                              .syncs = sheet_number(table, row, SYNCS),
                              .cumulative = true};
}

/* The rows of pg_stat_statements add up to one reading. `calls` does not count transactions. */
static void add_statement(finding_t *sum, const wal_statistics_t *wal)
{
    sum->wal.records += wal->records;
    sum->wal.bytes += wal->bytes;
    sum->wal.buffers_full += wal->buffers_full;
}

static void read_table(reader_t *reader, const sheet_t *table)
{
    const bool of_statements = table->column[STATEMENT] != NO_COLUMN;
    const span_t header = span_line(table->start);
    /* Warn only about a real table. The text of a query has the same names, with spaces. */
    bool is_cut_off = table->is_framed || (!table->is_transposed && !span_has_byte(header, ' ') &&
                                           table->column[BYTES] != NO_COLUMN);
    finding_t *last = NULL;

    for (guint i = 0; i < table->rows->len; i++) {
        const wal_statistics_t wal = reading_of(table, i);

        is_cut_off |= table->is_transposed && !isnan(wal.records);
        if (isnan(wal.records + wal.bytes) ||
            (reader->paste.lacks_final_newline && wal.bytes < RECORD_HEADER_BYTES * wal.records))
            continue;
        if (of_statements && last != NULL) {
            add_statement(last, &wal);
            continue;
        }
        last = reader_add(reader, FINDING_WAL, of_statements ? "pg_stat_statements" : "pg_stat_wal",
                          sheet_row(table, i)->cut.text.start);
        last->wal = wal;
        last->wal.lacks_commits = of_statements;
    }
    if (last != NULL)
        sheet_claim(table, reader->is_taken);
    else if (is_cut_off)
        reader_unreadable(
            reader, table->start,
            "pg_stat_wal is cut off, or has no numbers for wal_records and wal_bytes");
}

bool read_stat_wal(reader_t *reader)
{
    g_autoptr(GPtrArray) tables = sheets_find(&reader->paste, &kind, reader->is_taken);

    for (guint i = 0; i < tables->len; i++) {
        const sheet_t *table = tables->pdata[i];

        /* Skip plans in JSON or YAML, which have these figures for each node. */
        if (table_find(&table->names, "Node Type") == NO_COLUMN &&
            !(table->is_transposed && scan_find(reader->all, "Node Type", NULL).start))
            read_table(reader, table);
    }
    return true;
}
