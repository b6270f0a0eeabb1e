/* The time of a flush, from fio and from pg_stat_io. */
#include "formats/import/reader.h"

#include <math.h>
#include <string.h>

#include "formats/import/sheet.h"

/* The `sync` line of a job with fdatasync or fsync. `clat` and `lat` are of the write before it. */
bool read_fio(reader_t *reader)
{
    span_t rest = reader->all;
    double mean = 0;

    for (span_t line;
         (line = scan_find(rest, "sync (nsec):|sync (usec):|sync (msec):", NULL)).start;
         rest.start = line.end) {
        const span_t figure =
            scan_find((span_t){line.end, next_line(next_line(line.end))}, "avg= %f", &mean);
        const double unit = scan(line.start, "sync (n", NULL) ? 1e-3 : 1;

        if (!figure.start || paste_stops_at(&reader->paste, figure.end))
            reader_damage(reader, line.start,
                          "fio's output is cut off: expected \"avg=\" in this line");
        else if (!reader_add_flush(reader, "fio", line.start,
                                   mean * (scan(line.start, "sync (m", NULL) ? 1e3 : unit) *
                                       (*figure.end == 'k' ? 1e3 : 1)))
            return false;
    }
    rest = reader->all;
    for (span_t job; (job = scan_find(rest, "\"sync\" : {", NULL)).start; rest.start = job.end)
        if (scan_find((span_t){job.end, job.end + strcspn(job.end, "}")}, "\"mean\" : %f", &mean)
                .start &&
            mean > 0 && !reader_add_flush(reader, "fio", job.start, mean / 1e3))
            return false;
    return true;
}

/* A table without the column has been narrowed by its query. */
static bool row_has(const sheet_t *sheet, const char *column, const char *word)
{
    const int index = table_find(&sheet->names, column);
    return index == NO_COLUMN ||
           span_is(span_of(table_cell(&sheet->row, (size_t)index)), word, NULL);
}

/* Version 18's pg_stat_io. Its write_bytes counts a page at each rewrite, so it is not the WAL's.
 */
bool read_stat_io(reader_t *reader)
{
    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        g_auto(sheet_t) sheet = {0};
        double syncs = 0;
        double milliseconds = 0;
        bool has_rows = false;

        if (!span_has(span_line(line), "fsync_time") || !sheet_open(&sheet, line) ||
            table_find(&sheet.names, "fsyncs") == NO_COLUMN ||
            table_find(&sheet.names, "fsync_time") == NO_COLUMN)
            continue;
        while (sheet_row(&sheet)) {
            has_rows |= !isnan(sheet_number(&sheet, "fsyncs"));
            if (row_has(&sheet, "object", "wal") && row_has(&sheet, "context", "normal")) {
                syncs += fmax(0, sheet_number(&sheet, "fsyncs"));
                milliseconds += fmax(0, sheet_number(&sheet, "fsync_time"));
            }
        }
        if (has_rows && milliseconds == 0)
            reader_damage(reader, line,
                          "this pg_stat_io has no time for the WAL's flushes: that takes version "
                          "18 and track_wal_io_timing");
        else if (has_rows &&
                 !reader_add_flush(reader, "pg_stat_io", line, 1e3 * milliseconds / syncs))
            return false;
    }
    return true;
}
