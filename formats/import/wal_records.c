/* Reads pg_waldump without --stats, which prints every record. The lines may have been wrapped. */
#include <glib.h>
#include <string.h>

#include "formats/import/reader.h"

#define RECORD_START "rmgr:"

/* The record's text on one line. Only a commit's list of subtransactions makes it long. */
static void unwrap(span_t record, GString *line)
{
    g_string_set_size(line, span_length(record));

    char *to = line->str;
    for (const char *at = record.start; at < record.end; at++)
        if (*at > ' ' || (to > line->str && to[-1] != ' '))
            *to++ = (char)(*at > ' ' ? *at : ' ');
    g_string_truncate(line, (gsize)(to - line->str));
}

static bool take_record(const char *line, wal_statistics_t *wal, record_sink_t sink)
{
    const char *after_name = scan(line, RECORD_START " %w", NULL);
    double figures[3] = {0};
    const char *after_lengths = scan(after_name, " len (rec/tot): %d/ %d,", figures);

    if (after_lengths == NULL || !(figures[0] <= figures[1] && figures[1] <= UINT32_MAX))
        return false;
    scan(after_lengths, " tx: %d", &figures[2]);

    const char *label = strstr(after_lengths, "desc: ");
    const char *description = label != NULL ? label + strlen("desc: ") : "";
    wal_record_t record = {.xid = figures[2] <= UINT32_MAX ? (uint32_t)figures[2] : 0,
                           .bytes = (uint32_t)figures[0],
                           .has_image = figures[1] > figures[0]};
    char manager[FINDING_NAME_SIZE / 2];
    char name[FINDING_NAME_SIZE];

    span_copy(span_trim((span_t){line + strlen(RECORD_START), after_name}), manager,
              sizeof manager);
    g_snprintf(name, sizeof name, "%s/%.*s", manager, (int)strcspn(description, " "), description);
    wal_statistics_add(wal, span_of(name), 1, figures[1]);
    wal->records++;
    wal->bytes += figures[1];

    wal_record_describe(&record, manager, description);
    wal->shows_rows |= record.type <= RECORD_LOCK;
    if (sink.take != NULL)
        sink.take(sink.context, &record);
    return true;
}

bool read_wal_records(reader_t *reader)
{
    findings_t *findings = reader->findings;
    const finding_t *last = findings_last(findings, FINDING_WAL);
    const bool continues = findings->lines_before > 0 && last != NULL;
    wal_statistics_t wal = continues ? last->wal : wal_statistics_empty();
    g_autoptr(GString) line = g_string_new("");
    const char *first = NULL;

    for (const char *at = strstr(reader->all.start, RECORD_START), *next; at != NULL; at = next) {
        next = strstr(at + 1, RECORD_START);
        unwrap((span_t){at, next != NULL ? next : reader->all.end}, line);
        if (take_record(line->str, &wal, findings->sink) && first == NULL)
            first = at;
    }
    if (continues)
        findings->items[last - findings->items].wal = wal;
    else if (first != NULL)
        reader_add(reader, FINDING_WAL, "pg_waldump", first)->wal = wal;
    return first != NULL;
}

bool has_only_wal_records(span_t text)
{
    const char *line = text.start;

    while (strncmp(line, RECORD_START, strlen(RECORD_START)) == 0)
        line = next_line(line);
    return line == text.end;
}
