/* Reads the WAL figures of EXPLAIN (ANALYZE, WAL) and auto_explain, as text, JSON or YAML. */
#include "formats/import/reader.h"

#include <math.h>

#define RECORDS "WAL: records=%d|WAL Records\" : %d|WAL Records: %d"

static double figure(span_t range, const char *pattern, double absent)
{
    scan_find(range, pattern, &absent);
    return absent;
}

/* A plan's first figures are its top node's, which include those of the nodes below. */
bool read_explain(reader_t *reader)
{
    span_t rest = reader->all;
    double records = 0;

    for (span_t top; (top = scan_find(rest, RECORDS, &records)).start;) {
        const bool is_text = scan(top.start, "WAL:", NULL) != NULL;
        const char *end = next_line(top.end);

        for (int i = 0; !is_text && i < 4; i++)
            end = next_line(end);
        if (is_text && !span_has(span_line(end), ":|->"))
            end = next_line(end); /* the line was wrapped */
        const span_t figures = {top.end, end};
        const wal_statistics_t wal = {
            .records = records,
            .bytes = figure(figures, is_text ? "bytes=%d" : "WAL Bytes\" : %d|WAL Bytes: %d", NAN),
            .buffers_full =
                figure(figures, "buffers full=%d|Buffers Full\" : %d|Buffers Full: %d", NAN),
            .transactions = 1,
            .syncs = NAN,
            .lacks_commits = true,
        };

        if (wal.bytes >= RECORD_HEADER_BYTES * records)
            reader_add(reader, FINDING_WAL, "EXPLAIN", top.start)->wal = wal;
        else
            reader_unreadable(reader, top.start, "this plan is cut off: expected the WAL's bytes");
        const span_t next =
            scan_find((span_t){top.end, rest.end}, "Execution Time|QUERY PLAN|Query Text", NULL);
        rest.start = next.start ? next.end : rest.end;
    }
    return true;
}
