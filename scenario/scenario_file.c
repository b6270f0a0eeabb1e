/*
 * Reads scenario files. The syntax is that of postgresql.conf, with more setting names and with
 * sections, so the = is optional. To accept pasted YAML and two-column tables, a colon or a
 * vertical bar may take its place.
 */
#include "scenario/scenario_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "scenario/postgres_names.h"
#include "scenario/quotes.h"

enum {
    MOST_TITLE_LINES = 4
};

typedef struct {
    size_t count;
    word_t first;
} ignored_names_t;

typedef struct {
    layer_t *layer;
    includer_t *includer;
    notes_t *notes;
    decimal_mark_t mark;
    section_t section;
    bool in_appendix; /* in [uncertainty] or [observed], which other code reads */
    const char *description;
    size_t understood; /* lines read so far, not counting titles */
    size_t title_lines;
    ignored_names_t unused;  /* PostgreSQL's settings that walsim does not simulate */
    ignored_names_t foreign; /* settings that stock PostgreSQL does not have */
} reader_t;

typedef struct {
    word_t name;
    char separator; /* the separator after the name: =, :, |, a space, or 0 if none */
    const char *value;
} pair_t;

static pair_t split_pair(const char *text)
{
    const bool in_table = take_symbol(&text, '|');
    const char *start = text;
    pair_t pair = {.name = take_name(&text)};

    if (text == start)
        pair.separator = '\0';
    else if (*text != '\0' && strchr(in_table ? "|" : "=:|", *text) != NULL)
        pair.separator = *text;
    else if (*text == '\0' || text[-1] == ' ')
        pair.separator = ' ';
    if (pair.separator != '\0')
        (void)take_symbol(&text, pair.separator);
    pair.value = text;
    return pair;
}

/* The file's decimal mark, if some of its numbers reveal it and none disagree. */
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

    const assignment_t assignment = {.id = id,
                                     .place = statement->place,
                                     .section = reader->section,
                                     .comment = statement->comment};
    return layer_append_text(reader->layer, assignment, pair->value, reader->mark, failure);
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
    if (pair->separator == '\0' || (pair->separator == ' ' && setting_nearest(name) == NULL))
        return fail(failure, FAILURE_INPUT, "expected \"name = value\", not \"%.60s\"", line);

    const word_t word = words_nearest(FILE_WORDS, name);
    const char *meant = postgres_name_slip(name);
    if (meant == NULL)
        meant = setting_nearest(name);
    if (meant == NULL && *word.text != '\0')
        meant = word.text;
    return fail(failure, FAILURE_INPUT, "unknown setting \"%s\"%s", name, did_you_mean(meant).text);
}

/*
 * In a server's configuration an unknown name is only noted, because forks and vendors' builds have
 * settings of their own. Anywhere else, or if it looks like a typo, it is an error.
 */
static bool read_unknown(reader_t *reader, const pair_t *pair, const statement_t *statement,
                         failure_t *failure)
{
    const char *name = pair->name.text;
    const bool is_assignment =
        pair->separator == '=' || (pair->separator == ' ' && *pair->value != '\0' &&
                                   strchr(pair->value, ' ') == NULL && strchr(name, '_') != NULL);

    if (!reader->layer->is_servers || !is_assignment || server_name_slip(name) != NULL)
        return fail_unknown(pair, statement->text, failure) ||
               fail_at_place(failure, statement->place);
    if (reader->foreign.count++ == 0)
        reader->foreign.first = pair->name;
    return true;
}

/* A line that names none of walsim's settings. */
static bool read_other(reader_t *reader, const pair_t *pair, const statement_t *statement,
                       failure_t *failure)
{
    const conf_line_t parameter = {pair->name.text, pair->value, statement->place};

    if (pair->separator == '\0' || !is_known(parameter.name))
        return read_unknown(reader, pair, statement, failure);
    if (same_name(parameter.name, "format_version"))
        return read_version(pair->value, failure) || fail_at_place(failure, statement->place);
    if (same_name(parameter.name, "description")) {
        reader->description = keep_unquoted(reader, pair->value, strlen(pair->value));
        return reader->description != NULL || fail_no_memory(failure);
    }
    if (words_find(INCLUDE_WORDS, parameter.name) >= 0)
        return reader->includer != NULL
                   ? reader->includer->follow(reader->includer, parameter, reader->layer, failure)
                   : refuse_at(failure, statement->place,
                               "%s cannot be followed from here; put the lines that it names in "
                               "its place",
                               parameter.name);
    if (parameter_is_translated(parameter))
        return parameter_translate(parameter, reader->layer, reader->notes, failure);
    if (reader->unused.count++ == 0)
        reader->unused.first = pair->name;
    return true;
}

/* Whether the line is the rule under a table's header, or psql's "(3 rows)". */
static bool is_table_decoration(const char *text)
{
    if (text[strspn(text, "-+|:= ")] == '\0')
        return true;
    return take_symbol(&text, '(') &&
           words_find("row) rows)", text + strspn(text, DIGITS " ")) >= 0;
}

/*
 * Whether a line above the first setting is a title. A line that could be a misspelt setting is
 * not, so that the mistake gets reported.
 */
static bool is_title(const reader_t *reader, const pair_t *pair, const char *text)
{
    if (reader->understood > 0 || reader->title_lines >= MOST_TITLE_LINES ||
        strchr(text, '=') != NULL || *text == '[')
        return false;
    if (pair->separator == '|')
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
    if ((reader->in_appendix && *text != '[') || is_table_decoration(text))
        return true;

    pair_t pair = split_pair(text);
    if (is_title(reader, &pair, text)) {
        reader->title_lines++;
        if (pair.separator != '|')
            notes_add(reader->notes, "%s:%d: passed over \"%.60s\" as a title",
                      statement->place.source, statement->place.line, text);
        return true;
    }
    reader->understood++;

    /* In a table, the value ends with its cell. */
    char *value = strndup(pair.value, strcspn(pair.value, pair.separator == '|' ? "|" : ""));
    setting_id_t id;
    bool ok = false;

    pair.value = value;
    if (value == NULL)
        ok = fail_no_memory(failure);
    else if (pair.separator != '\0' && setting_find(pair.name.text, &id))
        ok = read_setting(reader, id, &pair, statement, failure);
    else if (*text == '[')
        ok = read_section(reader, text, failure) || fail_at_place(failure, statement->place);
    else
        ok = read_other(reader, &pair, statement, failure);
    free(value);
    return ok;
}

static bool read_statements(reader_t *reader, const statements_t *statements, failure_t *failure)
{
    reader->mark = find_mark(statements);
    reader->description = "";
    for (size_t i = 0; i < statements->count; i++)
        if (!read_statement(reader, &statements->items[i], failure))
            return false;
    if (reader->understood == 0 && statements->count > 0)
        return refuse_at(failure, statements->items[0].place,
                         "expected \"name = value\", not \"%.60s\"", statements->items[0].text);
    if (reader->unused.count > 0)
        notes_add(reader->notes, "%s: passed over %s%s, which walsim does not simulate",
                  statements->items[0].place.source, reader->unused.first.text,
                  reader->unused.count > 1 ? " and other settings of PostgreSQL" : "");
    if (reader->foreign.count > 0)
        notes_add(reader->notes, "%s: passed over %s%s, which PostgreSQL itself does not have",
                  statements->items[0].place.source, reader->foreign.first.text,
                  reader->foreign.count > 1 ? " and other settings" : "");
    return true;
}

bool scenario_file_read(const statements_t *statements, layer_t *layer, const char **description,
                        notes_t *notes, failure_t *failure)
{
    reader_t reader = {.layer = layer, .notes = notes};
    const bool read = read_statements(&reader, statements, failure);

    *description = reader.description;
    return read;
}

bool layer_read_text(layer_t *layer, const text_t *text, const char *source, includer_t *includer,
                     notes_t *notes, failure_t *failure)
{
    reader_t reader = {.layer = layer, .includer = includer, .notes = notes};
    statements_t statements;

    if (!statements_split(text, source, &statements, failure))
        return false;
    layer->is_servers |= text_is_server_conf(text, source);
    if (statements.count == 0 && !layer->is_servers)
        notes_add(notes, "%s sets nothing", source);
    const bool ok = read_statements(&reader, &statements, failure);
    statements_free(&statements);
    return ok;
}
