/* pg_stat_wal, or any query with its columns: as a table, expanded, or as name=value pairs. */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/import/sheet.h"

typedef enum {
    RECORDS,
    BYTES,
    BUFFERS_FULL,
    TRANSACTIONS,
    SYNCS,
    FIGURE_COUNT
} figure_t;

static const char *const names[FIGURE_COUNT] = {
    "wal_records", "wal_bytes|wal_size|wal_volume|wal_generated|total_wal|pg_size_pretty",
    "wal_buffers_full", "xact_commit|calls", "wal_sync"};

static const char cut_off[] =
    "pg_stat_wal is cut off: expected values for wal_records and wal_bytes";

static bool add_row(reader_t *reader, const char *at, const double *figures)
{
    bool lost_digits =
        reader->paste.ends_in_line && figures[BYTES] < RECORD_HEADER_BYTES * figures[RECORDS];
    if (isnan(figures[BYTES]) || lost_digits)
        return reader_damage(reader, at, cut_off);
    finding_t *finding = reader_add(reader, FINDING_WAL, "pg_stat_wal", at);
    if (finding)
        finding->wal = (wal_statistics_t){.records = figures[RECORDS],
                                          .bytes = figures[BYTES],
                                          .buffers_full = figures[BUFFERS_FULL],
                                          .transactions = figures[TRANSACTIONS],
                                          .syncs = figures[SYNCS],
                                          .cumulative = true};
    return finding != NULL;
}

/* The value after a name that ends at `at`, or NAN. */
static double value_after(const char *at)
{
    size_t gap = strspn(at, " |:=\"");
    return gap > 0 ? leading_number(span_line(at + gap)) : NAN;
}

static double value_in(span_t range, figure_t figure)
{
    for (span_t name; (name = find_any(range, names[figure], NULL)).start; range.start = name.end)
        if (!isnan(value_after(name.end)))
            return value_after(name.end);
    return NAN;
}

static bool read_pairs(reader_t *reader, span_t name)
{
    span_t range = {name.start, reader->all.end};
    span_t next = find_any((span_t){name.end, range.end}, "wal_records|-[ RECORD", NULL);
    if (next.start)
        range.end = next.start;
    double figures[FIGURE_COUNT];
    for (figure_t figure = 0; figure < FIGURE_COUNT; figure++)
        figures[figure] = value_in(range, figure);

    return add_row(reader, name.start, figures);
}

static bool read_table(reader_t *reader, const char *line, sheet_t *sheet)
{
    size_t before = reader->findings->count;
    while (sheet_row(sheet)) {
        double figures[FIGURE_COUNT];
        for (figure_t figure = 0; figure < FIGURE_COUNT; figure++)
            figures[figure] = sheet_number(sheet, sheet_column(sheet, names[figure]));
        if (isnan(figures[RECORDS] + figures[BYTES]))
            break;
        if (!add_row(reader, sheet->cells[0].start, figures))
            return false;
    }
    /* A query's text has the same names, between commas. */
    bool is_query =
        sheet->separator != '|' && !sheet->ruled &&
        (span_has(span_line(line), " ") || sheet_column(sheet, names[BYTES]) == NO_COLUMN);
    return reader->findings->count > before || is_query || reader_damage(reader, line, cut_off);
}

bool read_stat_wal(reader_t *reader)
{
    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        span_t name = scan_find(span_line(line), names[RECORDS], NULL);
        sheet_t sheet;
        if (!name.start)
            continue;
        if (!isnan(value_after(name.end))) {
            if (!read_pairs(reader, name))
                return false;
        } else if (sheet_open(&sheet, line) && sheet_column(&sheet, names[RECORDS]) != NO_COLUMN) {
            if (!read_table(reader, line, &sheet))
                return false;
        }
    }
    return true;
}
