/* Reads the time of a WAL flush from pg_stat_io, which has it from version 18. */
#include <math.h>

#include "formats/import/reader.h"

enum {
    TIME,
    FSYNCS,
    OBJECT,
    CONTEXT
};

/* write_bytes is not used. It counts a page each time it is rewritten, so it overstates the WAL. */
static const sheet_kind_t kind = {
    .hints = "fsync_time",
    .columns = {[TIME] = "fsync_time|fsync_time_ms|sum_fsync_time|total_fsync_time",
                [FSYNCS] = "fsyncs|sum_fsyncs|total_fsyncs",
                [OBJECT] = "object",
                [CONTEXT] = "context"},
    .required = 2,
};

/* If the table lacks the column, we assume that its query already filtered on it. */
static bool row_has(const sheet_t *table, size_t row, int meaning, const char *word)
{
    return table->column[meaning] == NO_COLUMN || same_name(sheet_text(table, row, meaning), word);
}

static bool read_table(reader_t *reader, const sheet_t *table)
{
    double syncs = 0;
    double milliseconds = 0;
    bool has_rows = false;

    for (guint i = 0; i < table->rows->len; i++) {
        has_rows |= !isnan(sheet_number(table, i, FSYNCS));
        if (row_has(table, i, OBJECT, "wal") && row_has(table, i, CONTEXT, "normal")) {
            syncs += fmax(0, sheet_number(table, i, FSYNCS));
            milliseconds += fmax(0, sheet_number(table, i, TIME));
        }
    }
    if (has_rows)
        sheet_claim(table, reader->is_taken);
    if (has_rows && milliseconds == 0)
        return reader_unreadable(reader, table->start,
                                 "this pg_stat_io has no time for the WAL's flushes: that needs "
                                 "version 18 and track_wal_io_timing");
    return !has_rows ||
           reader_add_flush(reader, "pg_stat_io", table->start, 1e3 * milliseconds / syncs);
}

bool read_stat_io(reader_t *reader)
{
    g_autoptr(GPtrArray) tables = sheets_find(&reader->paste, &kind, reader->is_taken);

    for (guint i = 0; i < tables->len; i++)
        if (!read_table(reader, tables->pdata[i]))
            return false;
    return true;
}
