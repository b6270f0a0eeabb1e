/* pg_stat_wal, or any query with its columns: as a table, expanded, or as name=value pairs. */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/import/sheet.h"

#define RECORDS "wal_records"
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
                            .transactions = figure(sheet, range, "xact_commit|calls"),
                            .syncs = figure(sheet, range, "wal_sync"),
                            .cumulative = true};
    bool lost_digits = reader->paste.ends_in_line && wal.bytes < RECORD_HEADER_BYTES * wal.records;
    if (isnan(wal.bytes) || lost_digits)
        reader_damage(reader, range.start, cut_off);
    else
        reader_add(reader, FINDING_WAL, "pg_stat_wal", range.start)->wal = wal;
}

static void read_table(reader_t *reader, const char *line)
{
    size_t before = reader->findings->count;
    g_auto(sheet_t) sheet = {0};
    if (!sheet_open(&sheet, line) || table_find(&sheet.names, RECORDS) == NO_COLUMN)
        return;
    while (sheet_row(&sheet) && !isnan(sheet_number(&sheet, RECORDS) + sheet_number(&sheet, BYTES)))
        add_reading(reader, &sheet, sheet.row.text);
    /* A query's text has the same names, between commas. */
    bool is_query =
        sheet.separator != '|' && !sheet.ruled &&
        (span_has_byte(span_line(line), ' ') || table_find(&sheet.names, BYTES) == NO_COLUMN);
    if (reader->findings->count == before && !is_query)
        reader_damage(reader, line, cut_off);
}

bool read_stat_wal(reader_t *reader)
{
    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        span_t name = scan_find(span_line(line), RECORDS, NULL);
        if (name.start && isnan(value_after(name.end))) {
            read_table(reader, line);
        } else if (name.start) {
            span_t next =
                scan_find((span_t){name.end, reader->all.end}, RECORDS "|-[ RECORD", NULL);
            add_reading(reader, NULL,
                        (span_t){name.start, next.start ? next.start : reader->all.end});
        }
    }
    return true;
}
