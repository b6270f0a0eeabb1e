/*
 * A scenario file is a postgresql.conf with more names and with sections. So the = is optional.
 * A colon or a table's bar may stand for it too, which lets psql's output be pasted.
 */
#include "scenario/scenario_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "scenario/outside.h"
#include "scenario/postgres_names.h"
#include "scenario/quotes.h"

#define INCLUDE_WORDS "include include_dir include_if_exists"
#define FILE_WORDS "format_version description"

enum {
    MOST_TITLE_LINES = 4
};

typedef struct {
    layer_t *layer;
    notes_t *notes;
    decimal_mark_t mark;
    section_t section;
    bool in_appendix; /* a section that sets nothing, and has a reader of its own */
    const char *description;
    size_t understood; /* lines so far that were more than a title */
    size_t title_lines;
    size_t passed_over; /* of PostgreSQL's own settings */
    word_t first_passed_over;
} reader_t;

typedef struct {
    word_t name;
    char joint; /* what stands between name and value: =, :, |, a space, or else 0 */
    const char *value;
} pair_t;

static pair_t split_pair(const char *text)
{
    const bool in_table = take_symbol(&text, '|');
    const char *start = text;
    pair_t pair = {.name = take_name(&text)};

    if (text == start)
        pair.joint = '\0';
    else if (*text != '\0' && strchr(in_table ? "|" : "=:|", *text) != NULL)
        pair.joint = *text;
    else if (*text == '\0' || text[-1] == ' ')
        pair.joint = ' ';
    if (pair.joint != '\0')
        (void)take_symbol(&text, pair.joint);
    pair.value = text;
    return pair;
}

/* The decimal mark of the file's numbers, if some give it away and none disagree. */
static decimal_mark_t find_mark(const statements_t *statements)
{
    bool seen[MARK_UNKNOWN + 1] = {false};
    for (size_t i = 0; i < statements->count; i++) {
        const pair_t pair = split_pair(statements->items[i].text);
        setting_id_t id;
        int length = 0;
        if (setting_find(pair.name.text, &id) && setting(id)->type != TYPE_NAME)
            seen[numeral_mark(quotes_skip(pair.value, &length))] = true;
    }
    return sole_mark(seen);
}

/* The layer's own copy of a text, without the quotes around it. */
static const char *keep_unquoted(reader_t *reader, const char *text, size_t length)
{
    char *quoted = strndup(text, length);
    char *bare = quoted != NULL ? quotes_remove(quoted) : NULL;
    const char *kept = bare != NULL ? pool_copy(&reader->layer->strings, bare) : NULL;
    free(bare);
    free(quoted);
    return kept;
}

static bool read_section(reader_t *reader, const char *text, failure_t *failure)
{
    if (text[strlen(text) - 1] != ']')
        return fail(failure, FAILURE_INPUT, "a section's heading must end with ]");
    (void)take_symbol(&text, '[');
    const word_t kind = take_name(&text);

    reader->in_appendix = words_find("uncertainty observed", kind.text) >= 0;
    if (reader->in_appendix)
        return true;
    if (words_find("machine workload", kind.text) < 0)
        return fail(failure, FAILURE_INPUT,
                    "unknown section \"%s\": expected [machine NAME] or [workload NAME]",
                    kind.text);

    reader->section.kind = same_name(kind.text, "machine") ? SECTION_MACHINE : SECTION_WORKLOAD;
    reader->section.name = keep_unquoted(reader, text, strlen(text) - 1);
    if (reader->section.name == NULL)
        return fail_no_memory(failure);
    return *reader->section.name != '\0' ||
           fail(failure, FAILURE_INPUT, "the section needs a name: [%s NAME]", kind.text);
}

static bool read_version(const char *text, failure_t *failure)
{
    static const setting_t kind = {
        .name = "format_version", .type = TYPE_INTEGER, .min = 1, .max = 1000000};
    double version = 0;
    if (!value_parse(&kind, text, &version, failure))
        return false;
    return version <= FILE_FORMAT_VERSION ||
           fail(failure, FAILURE_INPUT,
                "format_version %.0f needs a newer walsim: this one reads up to version %d",
                version, FILE_FORMAT_VERSION);
}

static bool read_setting(reader_t *reader, setting_id_t id, const pair_t *pair,
                         const statement_t *statement, failure_t *failure)
{
    if (setting(id)->type == TYPE_NAME && reader->section.kind != SECTION_NONE)
        return refuse_at(failure, statement->place, "%s must be set above the first section",
                         setting(id)->name);
    char *value = strndup(pair->value, strcspn(pair->value, pair->joint == '|' ? "|" : ""));
    if (value == NULL)
        return fail_no_memory(failure);

    const assignment_t assignment = {.id = id,
                                     .place = statement->place,
                                     .section = reader->section,
                                     .comment = statement->comment};
    const bool ok = layer_append_text(reader->layer, assignment, value, reader->mark, failure);
    free(value);
    return ok;
}

static bool is_known(const char *name)
{
    setting_id_t id;
    return setting_find(name, &id) || is_postgres_name(name) ||
           words_find(FILE_WORDS " " INCLUDE_WORDS, name) >= 0;
}

static bool fail_unknown(const pair_t *pair, const char *line, failure_t *failure)
{
    const char *name = pair->name.text;
    if (pair->joint == '\0' || (pair->joint == ' ' && setting_nearest(name) == NULL))
        return fail(failure, FAILURE_INPUT, "expected \"name = value\", not \"%.60s\"", line);

    const word_t word = words_nearest(FILE_WORDS, name);
    const char *meant = postgres_name_slip(name);
    if (meant == NULL)
        meant = setting_nearest(name);
    if (meant == NULL && *word.text != '\0')
        meant = word.text;
    return fail(failure, FAILURE_INPUT, "unknown setting \"%s\"%s", name, did_you_mean(meant).text);
}

/* A line that sets nothing the simulator knows. A failure has no place yet. */
static bool read_other(reader_t *reader, const pair_t *pair, const statement_t *statement,
                       failure_t *failure)
{
    const char *name = pair->name.text;
    if (pair->joint == '\0' || !is_known(name))
        return fail_unknown(pair, statement->text, failure);

    if (same_name(name, "format_version"))
        return read_version(pair->value, failure);
    if (same_name(name, "description")) {
        reader->description = keep_unquoted(reader, pair->value, strlen(pair->value));
        return reader->description != NULL || fail_no_memory(failure);
    }
    if (same_name(name, "synchronous_standby_names"))
        return layer_add_value(reader->layer, SETTING_SYNCHRONOUS_STANDBYS,
                               standby_names_count(pair->value), statement->place, failure);
    if (outside_setting(name, pair->value) != NULL)
        notes_add(reader->notes, "%s:%d: %s", statement->place.source, statement->place.line,
                  outside_setting(name, pair->value));
    else if (words_find(INCLUDE_WORDS, name) >= 0)
        notes_add(reader->notes, "%s:%d: %s is not followed; pass what it names with --scenario",
                  statement->place.source, statement->place.line, name);
    else if (reader->passed_over++ == 0)
        reader->first_passed_over = pair->name;
    return true;
}

/* The rule under a table's header, or the "(3 rows)" below psql's. */
static bool is_table_trimming(const char *text)
{
    if (text[strspn(text, "-+|:= ")] == '\0')
        return true;
    return take_symbol(&text, '(') &&
           words_find("row) rows)", text + strspn(text, DIGITS " ")) >= 0;
}

/* Words above the first setting. Whatever could be a setting that is misspelt is not a title. */
static bool is_title(const reader_t *reader, const pair_t *pair, const char *text)
{
    if (reader->understood > 0 || reader->title_lines >= MOST_TITLE_LINES ||
        strchr(text, '=') != NULL || *text == '[')
        return false;
    if (pair->joint == '|')
        return words_find("name setting parameter key", pair->name.text) >= 0;

    numeral_t numeral;
    const bool is_amount =
        numeral_scan(pair->value, &numeral) && numeral.rest[strspn(numeral.rest, LETTERS)] == '\0';
    const bool is_short = strchr(pair->value, ' ') == NULL;
    return !is_known(pair->name.text) && !is_amount &&
           !(is_short && setting_nearest(pair->name.text) != NULL);
}

static bool read_statement(reader_t *reader, const statement_t *statement, failure_t *failure)
{
    const char *text = statement->text;
    if ((reader->in_appendix && *text != '[') || is_table_trimming(text))
        return true;

    const pair_t pair = split_pair(text);
    if (is_title(reader, &pair, text)) {
        reader->title_lines++;
        if (pair.joint != '|')
            notes_add(reader->notes, "%s:%d: passed over \"%.60s\" as a title",
                      statement->place.source, statement->place.line, text);
        return true;
    }
    reader->understood++;

    setting_id_t id;
    if (pair.joint != '\0' && setting_find(pair.name.text, &id))
        return read_setting(reader, id, &pair, statement, failure);
    const bool ok = *text == '[' ? read_section(reader, text, failure)
                                 : read_other(reader, &pair, statement, failure);
    return ok || fail_at_place(failure, statement->place);
}

bool scenario_file_read(const statements_t *statements, layer_t *layer, const char **description,
                        notes_t *notes, failure_t *failure)
{
    reader_t reader = {
        .layer = layer, .notes = notes, .mark = find_mark(statements), .description = ""};

    for (size_t i = 0; i < statements->count; i++)
        if (!read_statement(&reader, &statements->items[i], failure))
            return false;
    if (reader.understood == 0 && statements->count > 0)
        return refuse_at(failure, statements->items[0].place,
                         "expected \"name = value\", not \"%.60s\"", statements->items[0].text);
    if (reader.passed_over > 0)
        notes_add(notes, "%s: passed over %s%s, which walsim does not simulate",
                  statements->items[0].place.source, reader.first_passed_over.text,
                  reader.passed_over > 1 ? " and other settings of PostgreSQL" : "");
    if (description != NULL)
        *description = reader.description;
    return true;
}

bool layer_read_text(layer_t *layer, const text_t *text, const char *source, notes_t *notes,
                     failure_t *failure)
{
    statements_t statements;
    if (!statements_split(text, source, &statements, failure))
        return false;
    if (statements.count == 0)
        notes_add(notes, "%s sets nothing", source);
    const bool ok = scenario_file_read(&statements, layer, NULL, notes, failure);
    statements_free(&statements);
    return ok;
}
