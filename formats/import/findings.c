/* Runs the readers over a text or a file, and reports the parts that they could not read. */
#include "formats/import/findings.h"

#include <glib.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/runs/header.h"

static bool conclude(reader_t *reader)
{
    if (reader->findings->count > reader->first || reader->findings->lines_before > 0) {
        for (const char *unreadable; (unreadable = notes_take(&reader->unreadable));)
            notes_add(reader->notes, "%s; that part is left out", unreadable);
        return true;
    }
    return reader->unreadable.count == 0 ||
           fail(reader->failure, FAILURE_INPUT, "%s", notes_take(&reader->unreadable));
}

bool findings_search(findings_t *findings, const text_t *text, const char *source, notes_t *notes,
                     failure_t *failure)
{
    reader_t reader;
    bool read = reader_search(&reader, findings, text, source, notes, failure) && conclude(&reader);
    reader_close(&reader);
    return read;
}

bool findings_read(findings_t *findings, const text_t *text, const char *source, notes_t *notes,
                   failure_t *failure)
{
    const size_t before = findings->count;

    if (!findings_search(findings, text, source, notes, failure))
        return false;
    if (findings->count > before || findings->lines_before > 0)
        return true;
    return fail(
        failure, FAILURE_INPUT,
        "%s: %s: expected the output of pgbench, sysbench, HammerDB, BenchmarkSQL, "
        "pg_waldump, pg_test_fsync, fio, perf report, lscpu, numactl --hardware or EXPLAIN "
        "(WAL); pg_stat_wal, pg_stat_io or pg_stat_statements; a table of wait events or of "
        "results; a server's settings; /proc/cpuinfo; hwloc's XML; or a latency matrix.\n"
        "For another tool's results, type them as CSV like this:\n" RUNS_EXAMPLE,
        source,
        text->length == 0 || text->bytes[strspn(text->bytes, " \t\n")] == '\0' ? "the file is empty"
                                                                               : "unknown format");
}

bool findings_are_whole(const findings_t *findings, failure_t *failure)
{
    if (*findings->missing.message != '\0')
        *failure = findings->missing;
    return *findings->missing.message == '\0';
}

bool findings_read_file(findings_t *findings, const char *path, notes_t *notes, failure_t *failure)
{
    text_stream_t stream;
    bool read = text_stream_open(&stream, path, findings->host.encoding, failure);

    while (read && !stream.has_ended) {
        text_t part;

        findings->lines_before = stream.lines_read;
        read = text_stream_next(&stream, "\nrmgr:", &part, failure) &&
               findings_read(findings, &part, stream.source, notes, failure);
        text_free(&part);
    }
    findings->lines_before = 0;
    text_stream_close(&stream);
    return read;
}

size_t findings_count(const findings_t *findings, finding_kind_t kind)
{
    size_t count = 0;
    for (size_t i = 0; i < findings->count; i++)
        count += findings->items[i].kind == kind;
    return count;
}

const finding_t *findings_first(const findings_t *findings, finding_kind_t kind)
{
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].kind == kind)
            return &findings->items[i];
    return NULL;
}

const finding_t *findings_last(const findings_t *findings, finding_kind_t kind)
{
    for (size_t i = findings->count; i-- > 0;)
        if (findings->items[i].kind == kind)
            return &findings->items[i];
    return NULL;
}

void findings_free(findings_t *findings)
{
    for (size_t i = 0; i < findings->count; i++)
        layer_free(&findings->items[i].settings);
    g_free(findings->items);
    pool_free(&findings->sources);
    *findings = (findings_t){0};
}
