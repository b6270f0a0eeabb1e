/* Calls each format's reader in turn, and sorts their findings by line. See reader.h. */
#include "formats/import/reader.h"

#include <glib.h>
#include <math.h>

#include "scenario/script.h"

finding_t *reader_add_at(reader_t *reader, finding_kind_t kind, const char *tool, place_t place)
{
    findings_t *findings = reader->findings;
    if (findings->count == findings->capacity) {
        findings->capacity = 2 * findings->capacity + 1;
        findings->items = g_renew(finding_t, findings->items, findings->capacity);
    }
    finding_t *finding = &findings->items[findings->count++];
    *finding = (finding_t){.kind = kind, .tool = tool, .place = place};
    finding->settings.origin = ORIGIN_FILE;
    return finding;
}

finding_t *reader_add(reader_t *reader, finding_kind_t kind, const char *tool, const char *at)
{
    return reader_add_at(reader, kind, tool, paste_place(&reader->paste, at));
}

static void add_note(reader_t *reader, notes_t *notes, const char *at, const char *message)
{
    place_t place = paste_place(&reader->paste, at);
    notes_add(notes, "%s:%d: %s", place.source, place.line, message);
}

bool reader_unreadable(reader_t *reader, const char *at, const char *message)
{
    add_note(reader, &reader->unreadable, at, message);
    return true;
}

void reader_note(reader_t *reader, const char *at, const char *message)
{
    add_note(reader, reader->notes, at, message);
}

bool reader_set(reader_t *reader, finding_t *finding, setting_id_t id, span_t range,
                const char *patterns, double unit)
{
    g_auto(GStrv) alternatives = g_strsplit(patterns, "|", 0);
    for (char **pattern = alternatives; *pattern; pattern++) {
        double number;
        span_t match = scan_find_last(range, *pattern, &number);
        if (!match.start)
            continue;
        place_t place = paste_place(&reader->paste, match.start);
        if (layer_add_value(&finding->settings, id, number * unit, place, reader->failure))
            return true;
        notes_add(reader->notes, "%s; it is left out", reader->failure->message);
        return reader->failure->kind == FAILURE_INPUT;
    }
    return true;
}

bool reader_add_flush(reader_t *reader, const char *tool, const char *at, double microseconds)
{
    const double time = round(microseconds * MICROSECOND);
    g_autofree char *useless = g_strconcat(tool, " gives no usable time for one write", NULL);

    if (!(time > 0 && time <= setting(SETTING_FLUSH_TIME)->max))
        return reader_unreadable(reader, at, useless);
    finding_t *finding = reader_add(reader, FINDING_DISK, tool, at);
    return layer_add_value(&finding->settings, SETTING_FLUSH_TIME, time, finding->place,
                           reader->failure);
}

static bool read_machines(reader_t *reader)
{
    surveys_t surveys = {0};
    if (!surveys_find(&reader->paste, &surveys, reader->notes, reader->failure)) {
        notes_add(&reader->unreadable, "%s", reader->failure->message);
        return reader->failure->kind == FAILURE_INPUT;
    }
    for (size_t i = 0; i < surveys.count; i++) {
        const survey_t *survey = &surveys.items[i];
        reader_add_at(reader, FINDING_MACHINE, survey->tool, survey->place)->machine = *survey;
        survey_check(survey, reader->notes);
    }
    return true;
}

static int by_line(const void *a, const void *b, void *unused)
{
    (void)unused;
    return ((const finding_t *)a)->place.line - ((const finding_t *)b)->place.line;
}

/*
 * Recognizes walsim's own files first, since a line such as "tps = 280" would look like pgbench's.
 */
static bool is_settings_file(const text_t *text)
{
    for (const char *line = text->length > 0 ? text->bytes : ""; *line; line = next_line(line))
        if (scan(line, "format_version =|[observed]|[uncertainty]", NULL))
            return true;
    return text_is_assignments(text);
}

/* Its settings alone could be read, and another workload would then be simulated with them. */
static bool refuse_workload(const text_t *text, const char *source, failure_t *failure)
{
    bool is_workload = false;

    return script_recognize(text, source, &is_workload, failure) &&
           (!is_workload ||
            fail(failure, FAILURE_INPUT, "%s is a workload file; give it with --workload", source));
}

bool reader_search(reader_t *reader, findings_t *findings, const text_t *text, const char *source,
                   notes_t *notes, failure_t *failure)
{
    /* Settings come last, because they are grouped by the findings that lie between them. */
    static bool (*const readers[])(reader_t *) = {
        read_pgbench,     read_sysbench,    read_hammerdb,   read_benchmarksql,
        read_pgbench_log, read_results,     read_waldump,    read_stat_wal,
        read_stat_io,     read_waits,       read_test_fsync, read_fio,
        read_explain,     read_perf_report, read_machines,   read_conf};
    *reader = (reader_t){.text = text,
                         .source = pool_copy(&findings->sources, source),
                         .findings = findings,
                         .first = findings->count,
                         .notes = notes,
                         .failure = failure};
    if (!reader->source)
        return fail_no_memory(failure);
    if (!refuse_workload(text, source, failure))
        return false;
    if (is_settings_file(text))
        return read_settings_file(reader);
    reader->paste = paste_of(text, reader->source);
    reader->all = span_of(reader->paste.text);
    reader->is_taken = g_new0(bool, reader->paste.line_count + 1);
    for (size_t i = 0; i < reader->paste.line_count; i++)
        reader->paste.lines[i].number += findings->lines_before;
    /* A dump of WAL records can be long, so do not let the other readers search it. */
    if (has_only_wal_records(reader->all) && read_wal_records(reader))
        return true;
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
        if (!readers[i](reader))
            return false;
    if (reader->unreadable.lost)
        return fail_no_memory(failure);
    /* The sort is stable, so the findings of one line stay in the order they were found. */
    if (findings->count > reader->first)
        g_qsort_with_data(&findings->items[reader->first], (int)(findings->count - reader->first),
                          sizeof(finding_t), by_line, NULL);
    return true;
}

void reader_close(reader_t *reader)
{
    paste_free(&reader->paste);
    g_free(reader->is_taken);
    notes_free(&reader->unreadable);
}
