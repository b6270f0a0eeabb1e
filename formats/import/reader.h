/*
 * The state and helpers that the readers of all formats share. A text can hold the output of
 * several tools, so every reader searches the whole paste for its own format.
 */
#ifndef WALSIM_FORMATS_IMPORT_READER_H
#define WALSIM_FORMATS_IMPORT_READER_H

#include "base/words.h"
#include "formats/import/findings.h"
#include "formats/table/sheet.h"

typedef struct {
    const text_t *text;
    const char *source;
    paste_t paste; /* of that text */
    span_t all;
    bool *is_taken; /* for each line, whether a table that was already found uses it */
    findings_t *findings;
    size_t first; /* the first finding of this paste */
    notes_t *notes;
    notes_t unreadable; /* messages about parts that were recognized but could not be read */
    failure_t *failure;
} reader_t;

#define OTHER_DATABASE "this run is of another database, not of PostgreSQL"

/* Appends a finding. The pointer is valid only until the next one is added. */
finding_t *reader_add(reader_t *reader, finding_kind_t kind, const char *tool, const char *at);
finding_t *reader_add_at(reader_t *reader, finding_kind_t kind, const char *tool, place_t place);

/* Appends a disk with this flush time. */
bool reader_add_flush(reader_t *reader, const char *tool, const char *at, double microseconds);

/* Records that the part at `at` cannot be read. Returns true, because the search continues. */
bool reader_unreadable(reader_t *reader, const char *at, const char *message);

void reader_note(reader_t *reader, const char *at, const char *message);

/*
 * Sets a setting from a number in the text, multiplied by `unit`. The alternatives in `patterns`
 * are tried in order, and the last match within `range` is used. A value that is out of range
 * causes a warning and is left out.
 */
bool reader_set(reader_t *reader, finding_t *finding, setting_id_t id, span_t range,
                const char *patterns, double unit);

/*
 * Make empty WAL statistics, and add records of one kind to them (waldump.c). The caller must
 * update the totals of records and bytes.
 */
wal_statistics_t wal_statistics_empty(void);
void wal_statistics_add(wal_statistics_t *wal, span_t name, double count, double bytes);

/* wal_records.c: returns whether there was any record. */
bool read_wal_records(reader_t *reader);
bool has_only_wal_records(span_t text);

/* Each returns false only with the reader's failure set. */
bool read_pgbench(reader_t *reader);
bool read_sysbench(reader_t *reader);
bool read_hammerdb(reader_t *reader);
bool read_benchmarksql(reader_t *reader);
bool read_waldump(reader_t *reader);
bool read_stat_wal(reader_t *reader);
bool read_waits(reader_t *reader);
bool read_test_fsync(reader_t *reader);
bool read_pgbench_log(reader_t *reader);
bool read_fio(reader_t *reader);
bool read_stat_io(reader_t *reader);
bool read_explain(reader_t *reader);
bool read_perf_report(reader_t *reader);
bool read_results(reader_t *reader);
bool read_settings_file(reader_t *reader);
bool read_conf(reader_t *reader);

/*
 * Runs every reader over the text. Finding nothing is not a failure. Close the reader in any case.
 */
bool reader_search(reader_t *reader, findings_t *findings, const text_t *text, const char *source,
                   notes_t *notes, failure_t *failure);

void reader_close(reader_t *reader);

#endif
