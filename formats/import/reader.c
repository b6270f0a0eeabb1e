#include "formats/import/reader.h"

#include "base/array.h"

static finding_t *append(reader_t *reader, finding_kind_t kind, const char *tool, place_t place)
{
    findings_t *findings = reader->findings;
    finding_t *items =
        array_reserve(findings->items, &findings->capacity, findings->count + 1, sizeof *items);
    if (!items) {
        fail_no_memory(reader->failure);
        return NULL;
    }
    findings->items = items;
    finding_t *finding = &findings->items[findings->count++];
    *finding = (finding_t){.kind = kind, .tool = tool, .place = place};
    finding->settings.origin = ORIGIN_FILE;
    return finding;
}

finding_t *reader_add(reader_t *reader, finding_kind_t kind, const char *tool, const char *at)
{
    return append(reader, kind, tool, paste_place(&reader->paste, at));
}

static void add_note(reader_t *reader, notes_t *notes, const char *at, const char *message)
{
    place_t place = paste_place(&reader->paste, at);
    notes_add(notes, "%s:%d: %s", place.source, place.line, message);
}

bool reader_damage(reader_t *reader, const char *at, const char *message)
{
    add_note(reader, &reader->damage, at, message);
    return true;
}

void reader_note(reader_t *reader, const char *at, const char *message)
{
    add_note(reader, reader->notes, at, message);
}

static bool next_pattern(span_t *patterns, char pattern[LONGEST_PATTERN])
{
    span_t piece;
    if (!span_split(patterns, "|", &piece))
        return false;
    span_copy(piece, pattern, LONGEST_PATTERN);
    return true;
}

bool reader_set(reader_t *reader, finding_t *finding, setting_id_t id, span_t range,
                const char *patterns, double unit)
{
    span_t rest = span_of(patterns);
    for (char pattern[LONGEST_PATTERN]; next_pattern(&rest, pattern);) {
        double number;
        span_t match = scan_find_last(range, pattern, &number);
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

span_t find_any(span_t range, const char *patterns, double *numbers)
{
    /* A few lines at a time, so that a pattern which never matches is not sought to the end. */
    enum {
        STRIDE = 4096
    };
    while (span_length(range) > 0) {
        span_t part = range;
        if (span_length(part) > STRIDE && next_line(part.start + STRIDE) < range.end)
            part.end = next_line(part.start + STRIDE);
        range.start = part.end;
        span_t earliest = {0};
        span_t rest = span_of(patterns);
        for (char pattern[LONGEST_PATTERN]; next_pattern(&rest, pattern);) {
            span_t match = scan_find(part, pattern, numbers);
            if (match.start) {
                earliest = match;
                part.end = match.start;
            }
        }
        if (earliest.start)
            return earliest;
    }
    return (span_t){0};
}

static bool read_machines(reader_t *reader)
{
    surveys_t surveys = {0};
    if (!surveys_find(&reader->paste, &surveys, reader->notes, reader->failure)) {
        notes_add(&reader->damage, "%s", reader->failure->message);
        return reader->failure->kind == FAILURE_INPUT;
    }
    for (size_t i = 0; i < surveys.count; i++) {
        const survey_t *survey = &surveys.items[i];
        finding_t *finding = append(reader, FINDING_MACHINE, survey->tool, survey->place);
        if (!finding)
            return false;
        finding->machine = *survey;
        survey_check(survey, reader->notes);
    }
    return true;
}

/* An insertion sort, which keeps the findings of one line in the order they were found. */
static void sort_by_line(finding_t *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        finding_t moved = items[i];
        size_t to = i;
        for (; to > 0 && items[to - 1].place.line > moved.place.line; to--)
            items[to] = items[to - 1];
        items[to] = moved;
    }
}

bool reader_search(reader_t *reader, findings_t *findings, const text_t *text, const char *source,
                   notes_t *notes, failure_t *failure)
{
    /* Settings come last: they are grouped by what else lies between them. */
    static bool (*const readers[])(reader_t *) = {
        read_pgbench,  read_sysbench, read_hammerdb,   read_benchmarksql, read_waldump,
        read_stat_wal, read_waits,    read_test_fsync, read_machines,     read_conf};
    *reader = (reader_t){
        .findings = findings, .first = findings->count, .notes = notes, .failure = failure};
    source = pool_copy(&findings->sources, source);
    if (!source)
        return fail_no_memory(failure);
    if (!paste_open(&reader->paste, text, source, failure))
        return false;
    reader->all = span_of(reader->paste.text);
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
        if (!readers[i](reader))
            return false;
    if (reader->damage.lost)
        return fail_no_memory(failure);
    if (findings->count > reader->first)
        sort_by_line(&findings->items[reader->first], findings->count - reader->first);
    return true;
}

void reader_close(reader_t *reader)
{
    paste_free(&reader->paste);
    notes_free(&reader->damage);
}
