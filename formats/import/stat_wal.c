/* pg_stat_wal, or any query with its columns: as a table, expanded, or as name=value pairs. */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/import/sheet.h"

#define RECORDS "wal_records"
#define STATEMENT "query|queryid|calls|short_query|left|substring|substr"
#define BYTES "wal_bytes|wal_size|wal_volume|wal_generated|total_wal|pg_size_pretty"

static const char cut_off[] =
    "pg_stat_wal is cut off: expected values for wal_records and wal_bytes";

/* The value after a name that ends at `at`, or NAN. */
static double value_after(const char *at)
{
    size_t gap = strspn(at, " |:=\"");
    return gap > 0 ? leading_number(at + gap) : NAN;
}

/* From the sheet's row or, without a sheet, from the pairs in `range`. */
static double figure(const sheet_t *sheet, span_t range, const char *names)
{
    if (sheet)
        return sheet_number(sheet, names);
    for (span_t name; (name = scan_find(range, names, NULL)).start; range.start = name.end)
        if (!isnan(value_after(name.end)))
            return value_after(name.end);
    return NAN;
}

static void add_reading(reader_t *reader, const sheet_t *sheet, span_t range)
{
    wal_statistics_t wal = {.records = figure(sheet, range, RECORDS),
                            .bytes = figure(sheet, range, BYTES),
                            .buffers_full = figure(sheet, range, "wal_buffers_full"),
                            .transactions = figure(sheet, range, "xact_commit"),
                            .syncs = figure(sheet, range, "wal_sync"),
                            .cumulative = true};
    bool lost_digits = reader->paste.ends_in_line && wal.bytes < RECORD_HEADER_BYTES * wal.records;
    if (isnan(wal.bytes) || lost_digits)
        reader_damage(reader, range.start, cut_off);
    else
        reader_add(reader, FINDING_WAL, "pg_stat_wal", range.start)->wal = wal;
}

/* The rows of pg_stat_statements are parts of one reading. `calls` counts no transactions. */
static void add_up_statements(findings_t *findings, size_t first)
{
    for (size_t i = first + 1; i < findings->count; i++) {
        wal_statistics_t *sum = &findings->items[first].wal;

        sum->records += findings->items[i].wal.records;
        sum->bytes += findings->items[i].wal.bytes;
        sum->buffers_full += findings->items[i].wal.buffers_full;
    }
    if (findings->count > first) {
        findings->count = first + 1;
        findings->items[first].tool = "pg_stat_statements";
        findings->items[first].wal.lacks_commits = true;
    }
}

static void read_table(reader_t *reader, const char *line)
{
    size_t before = reader->findings->count;
    g_auto(sheet_t) sheet = {0};
    if (!sheet_open(&sheet, line) || table_find(&sheet.names, RECORDS) == NO_COLUMN)
        return;
    while (sheet_row(&sheet) && !isnan(sheet_number(&sheet, RECORDS) + sheet_number(&sheet, BYTES)))
        add_reading(reader, &sheet, sheet.row.text);
    if (table_find(&sheet.names, STATEMENT) != NO_COLUMN)
        add_up_statements(reader->findings, before);

    /* A query's text has the same names, between commas. */
    bool is_query =
        sheet.separator != '|' && !sheet.ruled &&
        (span_has_byte(span_line(line), ' ') || table_find(&sheet.names, BYTES) == NO_COLUMN);
    if (reader->findings->count == before && !is_query)
        reader_damage(reader, line, cut_off);
}

bool read_stat_wal(reader_t *reader)
{
    size_t first = reader->findings->count; /* of the records that psql has expanded */
    bool of_statements = false;

    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        const char *bar = scan(line, STATEMENT, NULL);

        if (scan(line, "-[ RECORD 1 ]", NULL)) {
            first = reader->findings->count;
            of_statements = false;
        }
        of_statements |= bar && bar[strspn(bar, " ")] == '|' && !span_has(span_line(line), RECORDS);
        span_t name = scan_find(span_line(line), RECORDS, NULL);
        if (name.start && isnan(value_after(name.end))) {
            read_table(reader, line);
        } else if (name.start) {
            span_t next =
                scan_find((span_t){name.end, reader->all.end}, RECORDS "|-[ RECORD", NULL);
            add_reading(reader, NULL,
                        (span_t){name.start, next.start ? next.start : reader->all.end});
            if (of_statements)
                add_up_statements(reader->findings, first);
        }
    }
    return true;
}
