/*
 * A server's settings: postgresql.conf, a fork's, rows of pg_settings or ALTER SYSTEM commands.
 * Only those that walsim has are taken, and all else is passed over.
 */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "formats/import/import.h"
#include "formats/import/reader.h"
#include "scenario/outside.h"
#include "scenario/postgres_names.h"
#include "scenario/words.h"

typedef struct {
    setting_id_t id;
    char value[64];
    const char *next; /* a further statement, where lines were joined; or NULL */
    bool explicit;    /* with an equals sign, so that it can hardly be a sentence */
} conf_line_t;

static bool find_setting(span_t name, setting_id_t *id)
{
    char text[64];
    span_copy(name, text, sizeof text);
    /* PostgreSQL 9.4's betas had this setting, and openGauss has kept it. */
    if (!setting_find(span_is(name, "xloginsert_locks", NULL) ? "locks" : text, id))
        return false;
    return setting(*id)->group == GROUP_SERVER || setting(*id)->group == GROUP_BUILD;
}

static const char *skip_lead(const char *line)
{
    const char *end = scan(line, "ALTER SYSTEM SET |+#define |#define |-c ", NULL);
    return end && end[-1] == ' ' ? end : line + strspn(line, "|*- ");
}

/* Where the name of another of PostgreSQL's settings and its = or bar stand in a line, or NULL. */
static const char *further_statement(const char *at)
{
    for (const char *end = at + strcspn(at, "#\n"); at < end; at++) {
        if (!strchr(" ;", *at))
            continue;
        const size_t length = strspn(at + 1, NAME_CHARACTERS);
        const char joint = at[1 + length + strspn(at + 1 + length, " ")];

        if (length > 0 && (joint == '=' || joint == '|') &&
            is_postgres_name(word_of(at + 1, length).text))
            return at + 1;
    }
    return NULL;
}

/* What a line sets without naming a setting of walsim's: the standbys, or a container's quota. */
static bool read_indirect(reader_t *reader, const char *line, bool *in_limits,
                          conf_line_t *statement)
{
    const char *start = skip_lead(line);
    const word_t name = word_of(start, strspn(start, NAME_CHARACTERS));
    const char *after = start + strlen(name.text);
    const char *at = after + strspn(after, " =:|");
    const word_t value = word_of(at, strcspn(at, "#|\n"));
    const bool has_value = *name.text && strcspn(after, "=:|") < (size_t)(at - after);
    double figures[2] = {0, 1};

    if (has_value && outside_setting(name.text, value.text) != NULL)
        reader_note(reader, line, outside_setting(name.text, value.text));
    *in_limits = scan(start, "limits:", NULL) ||
                 (*in_limits && scan(start, "cpu|memory|hugepages|ephemeral", NULL));
    span_t quota =
        *in_limits
            ? scan_find(span_line(line), "cpu: %f|cpu: \"%f|cpu: '%f|cpus: %f|cpus: \"%f|cpus: '%f",
                        figures)
            : scan_find(span_line(line),
                        "--cpus=%f|--cpus %f|CPUQuota=%f|cpu.max: %d %d|cpu.max %d %d", figures);

    if (has_value && strcmp(name.text, "synchronous_standby_names") == 0) {
        statement->id = SETTING_SYNCHRONOUS_STANDBYS;
        figures[0] = standby_names_count(value.text);
    } else if (quota.start && figures[1] > 0) {
        statement->id = SETTING_CPU_LIMIT;
        figures[1] *= (*quota.end == 'm' ? 1000 : 1) * (*quota.end == '%' ? 100 : 1);
    } else {
        return false;
    }
    snprintf(statement->value, sizeof statement->value, "%.10g", figures[0] / figures[1]);
    return true;
}

static bool read_statement(const char *line, conf_line_t *statement)
{
    span_t name = {skip_lead(line), NULL};
    statement->next = further_statement(name.start);
    for (name.end = name.start; isalnum((unsigned char)*name.end) || *name.end == '_';)
        name.end++;
    if (span_length(name) == 0 || !strchr(" =:|", *name.end) || !find_setting(name, &statement->id))
        return false;
    const char *at = name.end + strspn(name.end, " ");
    statement->explicit = *at == '=';
    if (*at && strchr("=:|", *at))
        at++;
    else if (scan(at, "TO", NULL))
        at += 2;
    span_t value = {at, at + strcspn(at, "#;|(\n")};
    value.end = statement->next && statement->next < value.end && statement->next > at
                    ? statement->next
                    : value.end;
    value = span_trim(value);
    if (span_length(value) > 0 && value.end[-1] == ',')
        value.end--;
    span_copy(value, statement->value, sizeof statement->value);
    bool plain_word = !span_has(name, "_") && statement->id != SETTING_FSYNC;
    return *statement->value && (statement->explicit || !plain_word);
}

/* Settings with a run or a table between them are two findings. */
static bool is_parted(const reader_t *reader, size_t others, int from, int to)
{
    for (size_t i = reader->first; i < others; i++)
        if (reader->findings->items[i].place.line > from &&
            reader->findings->items[i].place.line < to)
            return true;
    return false;
}

static bool add_assignment(reader_t *reader, size_t others, const char *line,
                           const assignment_t *assignment)
{
    findings_t *findings = reader->findings;
    finding_t *finding = findings->count > others ? &findings->items[findings->count - 1] : NULL;
    if (!finding || is_parted(reader, others, finding->place.line, assignment->place.line))
        finding = reader_add(reader, FINDING_SETTINGS, "postgresql.conf", line);
    return layer_append(&finding->settings, *assignment, reader->failure);
}

/* A wrong value stops the import of a plain postgresql.conf, as it would stop the server. */
static bool refuse(reader_t *reader, size_t others, const conf_line_t *statement)
{
    if (reader->failure->kind == FAILURE_SYSTEM)
        return false;
    if (!statement->explicit || strchr(statement->value, ' '))
        return true;
    if (others > reader->first)
        notes_add(&reader->damage, "%s", reader->failure->message);
    return others > reader->first;
}

/* A file that is PostgreSQL's, yet sets nothing that is simulated, is an empty finding. */
static void add_if_postgres(reader_t *reader)
{
    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        span_t rest = span_line(line + (*line == '#'));
        span_t name;
        char text[64];
        span_split(&rest, "=", &name);
        span_copy(name, text, sizeof text);
        if (rest.start && strchr(text, '_') && !strpbrk(text, ". ") && is_postgres_name(text)) {
            reader_note(reader, line, "this postgresql.conf sets nothing that is simulated");
            reader_add(reader, FINDING_SETTINGS, "postgresql.conf", line);
            return;
        }
    }
}

bool read_conf(reader_t *reader)
{
    size_t others = reader->findings->count;
    bool in_limits = false;
    conf_line_t statement = {0};

    for (const char *line = reader->all.start; *line;
         line = statement.next ? statement.next : next_line(line)) {
        statement = (conf_line_t){0};
        if ((*line == '#' && !scan(line, "#define", NULL)) ||
            (!read_statement(line, &statement) &&
             !read_indirect(reader, line, &in_limits, &statement)))
            continue;
        layer_t parsed = {0};
        bool read = layer_add(&parsed, statement.id, statement.value,
                              paste_place(&reader->paste, line), reader->failure)
                        ? add_assignment(reader, others, line, &parsed.assignments[0])
                        : refuse(reader, others, &statement);
        layer_free(&parsed);
        if (!read)
            return false;
    }
    if (reader->findings->count > others)
        layer_note_unset_ring(&reader->findings->items[others].settings, reader->paste.source,
                              reader->notes);
    if (reader->findings->count == reader->first && reader->damage.count == 0)
        add_if_postgres(reader);
    return true;
}
