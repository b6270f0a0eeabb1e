/* pg_waldump --stats, by resource manager or by record; and pg_walinspect's table of the same. */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/import/sheet.h"

/* A name, then the count, record size, image size and combined size, each with its percentage. */
#define ROW "%w %d ( %f ) %d ( %f ) %d ( %f ) %d ( %f )"
#define TOTAL "Total %d %d [%w %d [%w %d ["

static wal_statistics_t no_statistics(void)
{
    return (wal_statistics_t){.buffers_full = NAN, .transactions = NAN, .syncs = NAN};
}

static void add_kind(wal_statistics_t *wal, span_t name, double count, double bytes)
{
    if (span_is(name,
                "Transaction|Transaction/COMMIT|Transaction/ABORT|"
                "Transaction/COMMIT_COMPACT|Transaction/COMMIT_PREPARED",
                NULL)) {
        wal->transactions = (isnan(wal->transactions) ? 0 : wal->transactions) + count;
        return;
    }
    if (count == 0)
        return;
    for (record_kind_t *known = wal->kinds; known < wal->kinds + wal->kind_count; known++)
        if (strlen(known->name) == span_length(name) &&
            strncmp(known->name, name.start, span_length(name)) == 0) {
            known->count += count;
            known->bytes += bytes;
            return;
        }
    record_kind_t *kind = &wal->kinds[0];
    if (wal->kind_count < MAX_RECORD_KINDS) {
        kind = &wal->kinds[wal->kind_count++];
    } else {
        for (int i = 1; i < MAX_RECORD_KINDS; i++)
            if (wal->kinds[i].bytes < kind->bytes)
                kind = &wal->kinds[i];
        if (kind->bytes >= bytes)
            return;
    }
    *kind = (record_kind_t){.count = count, .bytes = bytes};
    span_copy(name, kind->name, sizeof kind->name);
}

static void read_walinspect(reader_t *reader)
{
    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        g_auto(sheet_t) sheet = {0};
        if (!scan(line, "resource_manager/record_type", NULL) || !sheet_open(&sheet, line))
            continue;
        wal_statistics_t wal = no_statistics();
        while (sheet_row(&sheet)) {
            double count = sheet_number(&sheet, "count");
            double bytes = sheet_number(&sheet, "combined_size");
            if (isnan(count + bytes))
                break;
            add_kind(&wal, span_of(sheet.row.cells[0]), count, bytes);
            wal.records += count;
            wal.bytes += bytes;
        }
        if (wal.records > 0)
            reader_add(reader, FINDING_WAL, "pg_walinspect", line)->wal = wal;
    }
}

/* Without --stats there is a line for each record. Returns whether there was any. */
static bool read_records(reader_t *reader)
{
    wal_statistics_t wal = no_statistics();
    const char *first = NULL;
    span_t rest = reader->all;
    double lengths[2];

    for (span_t record;
         (record = scan_find(rest, "rmgr: %w len (rec/tot): %d/ %d,", lengths)).start;
         rest.start = record.end) {
        const char *start = scan(record.start, "rmgr: ", NULL);
        const span_t next = scan_find((span_t){record.end, rest.end}, "rmgr:", NULL);
        const span_t description =
            scan_find((span_t){record.end, next.start ? next.start : rest.end}, "desc: ", NULL);
        const char *type = description.start ? description.end : "";
        g_autofree char *name = g_strdup_printf("%.*s/%.*s", (int)strcspn(start, " \n"), start,
                                                (int)strcspn(type, " \n"), type);

        first = first ? first : record.start;
        add_kind(&wal, span_of(name), 1, lengths[1]);
        wal.records++;
        wal.bytes += lengths[1];
    }
    if (first)
        reader_add(reader, FINDING_WAL, "pg_waldump", first)->wal = wal;
    return first != NULL;
}

bool read_waldump(reader_t *reader)
{
    span_t rest = reader->all;
    double total[4];
    for (span_t match; (match = scan_find(rest, TOTAL, total)).start; rest.start = match.end) {
        wal_statistics_t wal = no_statistics();
        wal.records = total[0];
        wal.bytes = total[3];
        span_t rows = {rest.start, match.start};
        span_t heading = scan_find_last(rows, "Type N (", NULL);
        if (heading.start)
            rows.start = heading.end;
        double figures[8];
        for (span_t row; (row = scan_find(rows, ROW, figures)).start; rows.start = row.end)
            add_kind(&wal, (span_t){row.start, scan(row.start, "%w", NULL)}, figures[0],
                     figures[6]);
        reader_add(reader, FINDING_WAL, "pg_waldump", match.start)->wal = wal;
    }
    span_t unfinished = scan_find(rest, "Type N (|WAL statistics between|rmgr: %w len (rec", NULL);
    if (rest.start == reader->all.start && read_records(reader))
        return true;
    if (unfinished.start && (rest.start == reader->all.start || *unfinished.start != 'r'))
        reader_damage(reader, unfinished.start,
                      "pg_waldump's output is cut off: expected a "
                      "table that ends with a line \"Total\"");
    read_walinspect(reader);
    return true;
}
