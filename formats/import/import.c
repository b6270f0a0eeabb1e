#include "formats/import/import.h"

#include <string.h>

#include "formats/import/convert.h"
#include "formats/import/reader.h"
#include "formats/runs/header.h"

/* Settings in a form that a scenario file cannot have. */
static bool has_foreign_settings(const text_t *text)
{
    for (const char *line = text->bytes; *line; line = next_line(line)) {
        const char *start = line + strspn(line, " \t");
        const char *bar = scan(start, "name ", NULL);
        const char *first_bar = memchr(start, '|', span_length(span_line(start)));
        if (first_bar &&
            scan_find(span_line(first_bar),
                      "wal_buffers|shared_buffers|synchronous_commit|max_wal_size|wal_writer_delay|"
                      "commit_delay|max_connections",
                      NULL)
                .start &&
            scan(first_bar + 1, " %d| on | off ", NULL))
            return true; /* rows that were joined into one line */
        if (scan(start, ">|xloginsert_locks|ALTER SYSTEM|apiVersion:|limits:|docker ", NULL) ||
            (bar && *bar == '|' && scan(bar + 1, " setting", NULL)))
            return true;
    }
    return false;
}

/* Of a trial reading. Input that is refused is an answer; running out of memory is none. */
static bool answered(bool accepted, const failure_t *failure)
{
    return accepted || failure->kind == FAILURE_INPUT;
}

static bool check_foreign(const text_t *text, bool settings_count, bool *foreign,
                          failure_t *failure)
{
    findings_t findings = {0};
    reader_t reader;
    bool searched = reader_search(&reader, &findings, text, "", NULL, failure);
    size_t settings = findings_count(&findings, FINDING_SETTINGS);
    *foreign =
        (settings > 0 && settings_count) ||
        ((findings.count > settings || reader.damage.count > 0) && !text_is_assignments(text));
    reader_close(&reader);
    findings_free(&findings);
    return answered(searched, failure);
}

/* A mail may have a table of results beside the log. The log counts unless the table is sound. */
static bool check_log_beside_table(const text_t *text, bool *counts, failure_t *failure)
{
    findings_t findings = {0};
    bool searched = findings_read(&findings, text, "", NULL, failure);
    bool has_log = findings_count(&findings, FINDING_RUN) > 0;
    findings_free(&findings);
    *counts = false;
    if (!answered(searched, failure))
        return false;
    if (!has_log)
        return true;

    runs_t runs;
    *counts = !runs_parse(text, "", RUNS_WITH_MEASUREMENTS, &runs, NULL, failure);
    runs_free(&runs);
    return answered(!*counts, failure);
}

bool import_has_runs(const text_t *text, bool *has, failure_t *failure)
{
    return header_has_tps(text) ? check_log_beside_table(text, has, failure)
                                : check_foreign(text, true, has, failure);
}

bool import_runs(const text_t *text, const char *source, runs_t *runs, notes_t *notes,
                 failure_t *failure)
{
    findings_t findings = {0};
    bool imported = findings_read(&findings, text, source, notes, failure) &&
                    convert_to_runs(&findings, runs, notes, failure);
    findings_free(&findings);
    return imported;
}

/* What walsim writes says so, and may have a line such as "tps = 280" too. */
static bool has_format_version(const text_t *text)
{
    for (const char *line = text->bytes; *line; line = next_line(line))
        if (strncmp(line, "format_version =", strlen("format_version =")) == 0)
            return true;
    return false;
}

bool import_has_settings(const text_t *text, bool *has, failure_t *failure)
{
    *has = false;
    return has_format_version(text) || strstr(text->bytes, "\n[observed]\n") != NULL ||
           check_foreign(text, has_foreign_settings(text), has, failure);
}

bool import_settings(const text_t *text, const char *source, layer_t *layer, notes_t *notes,
                     failure_t *failure)
{
    findings_t findings = {0};
    bool imported = findings_read(&findings, text, source, notes, failure) &&
                    convert_machine_to_name(&findings, layer, notes, failure) &&
                    convert_to_settings(&findings, layer, notes, failure);
    findings_free(&findings);
    return imported;
}
