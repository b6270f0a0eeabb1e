/* Reads pg_waldump --stats, by resource manager or by record, and pg_walinspect's equivalent. */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"

/* A name, then the count, record size, image size and combined size, each with its percentage. */
#define ROW "%w %d ( %f ) %d ( %f ) %d ( %f ) %d"
#define TOTAL "Total %d %d [%w %d [%w %d"

wal_statistics_t wal_statistics_empty(void)
{
    return (wal_statistics_t){.buffers_full = NAN, .transactions = NAN, .syncs = NAN};
}

void wal_statistics_add(wal_statistics_t *wal, span_t name, double count, double bytes)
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
    enum {
        NAME,
        COUNT,
        BYTES
    };
    static const sheet_kind_t kind = {
        .hints = "resource_manager/record_type",
        .columns =
            {[NAME] = "resource_manager_record_type", [COUNT] = "count", [BYTES] = "combined_size"},
        .required = 3,
    };
    g_autoptr(GPtrArray) tables = sheets_find(&reader->paste, &kind, reader->is_taken);

    for (guint i = 0; i < tables->len; i++) {
        const sheet_t *table = tables->pdata[i];
        wal_statistics_t wal = wal_statistics_empty();

        for (guint row = 0; row < table->rows->len; row++) {
            const double count = sheet_number(table, row, COUNT);
            const double bytes = sheet_number(table, row, BYTES);

            if (isnan(count + bytes))
                continue;
            wal_statistics_add(&wal, span_of(sheet_text(table, row, NAME)), count, bytes);
            wal.records += count;
            wal.bytes += bytes;
        }
        if (wal.records > 0)
            reader_add(reader, FINDING_WAL, "pg_walinspect", table->start)->wal = wal;
    }
}

bool read_waldump(reader_t *reader)
{
    span_t rest = reader->all;
    double total[4];
    for (span_t match; (match = scan_find(rest, TOTAL, total)).start; rest.start = match.end) {
        if (total[3] < total[1] + total[2] && !scan(match.end, " [", NULL))
            break; /* its last digits are missing */
        wal_statistics_t wal = wal_statistics_empty();
        wal.records = total[0];
        wal.bytes = total[3];
        span_t rows = {rest.start, match.start};
        span_t heading = scan_find_last(rows, "Type N (", NULL);
        if (heading.start)
            rows.start = heading.end;
        double figures[8];
        for (span_t row; (row = scan_find(rows, ROW, figures)).start; rows.start = row.end)
            wal_statistics_add(&wal, (span_t){row.start, scan(row.start, "%w", NULL)}, figures[0],
                               figures[6]);
        reader_add(reader, FINDING_WAL, "pg_waldump", match.start)->wal = wal;
    }
    span_t unfinished = scan_find(rest, "Type N (|WAL statistics between|rmgr: %w len (rec", NULL);
    if (rest.start == reader->all.start && read_wal_records(reader))
        return true;
    if (unfinished.start && (rest.start == reader->all.start || *unfinished.start != 'r'))
        reader_unreadable(reader, unfinished.start,
                          "pg_waldump's output is cut off: expected a "
                          "table that ends with a line \"Total\"");
    read_walinspect(reader);
    return true;
}
