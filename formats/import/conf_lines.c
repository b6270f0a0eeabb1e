/* Settings in single lines, amid prose, SQL or shell commands. */
#include <string.h>

#include "formats/import/conf.h"
#include "scenario/postgres_names.h"
#include "scenario/server_conf.h"

#define RESET "ALTER SYSTEM RESET "

static const char *skip_prompt(const char *line)
{
    const char *end = scan(line + strspn(line, NAME_CHARACTERS), "=# |=> ", NULL);

    return end != NULL && scan(end, "ALTER SYSTEM", NULL) ? end : line;
}

static const char *skip_lead(const char *line)
{
    const char *end = scan(line, "ALTER SYSTEM SET |+#define |#define |-c ", NULL);
    const char *start = end && end[-1] == ' ' ? end : line + strspn(line, "|*- ");

    return start + strspn(start, "\"'`");
}

/*
 * Finds a further PostgreSQL setting in the same line: a name followed by = or |, or an ALTER
 * SYSTEM SET. Returns NULL if there is none.
 */
static const char *next_statement(const char *at)
{
    for (const char *end = at + strcspn(at, "#\n"); at < end; at++) {
        if (!strchr(" ;\"'-", *at))
            continue;
        const size_t length = strspn(at + 1, NAME_CHARACTERS);
        const char separator = at[1 + length + strspn(at + 1 + length, " ")];

        if (length > 0 && (separator == '=' || separator == '|') &&
            is_postgres_name(word_of(at + 1, length).text))
            return at + 1;
        if (scan(at + 1, "ALTER SYSTEM SET", NULL))
            return at + 1;
    }
    return NULL;
}

/* Returns the value at `at`, with any quotes. It ends before `next`, the line's next statement. */
static span_t value_at(const char *at, const char *name, const char *next)
{
    const char *close =
        *at == '\'' || *at == '"' ? memchr(at + 1, *at, strcspn(at + 1, "\n")) : NULL;
    const bool is_list = same_name(name, "synchronous_standby_names");
    span_t value = {at, at + strcspn(at, is_list ? "#;|\n" : "#;|(\"'`\\\n")};

    if (close != NULL)
        return (span_t){at, close + 1};
    if (next != NULL && next >= at && next < value.end)
        value.end = next;
    value = span_trim(value);
    while (span_length(value) > 1 && strchr(",-", value.end[-1]) != NULL)
        value = span_trim((span_t){value.start, value.end - 1});
    if (span_length(value) > strlen(" -c") && scan(value.end - strlen(" -c"), " -c", NULL))
        value.end -= strlen(" -c");
    return span_trim(value);
}

static bool is_altered(const mention_t *mention)
{
    return span_has(span_line(mention->at), "ALTER SYSTEM");
}

/*
 * Handles ALTER SYSTEM RESET. The setting returns to a value that the text gave it earlier without
 * ALTER SYSTEM, or else to PostgreSQL's default.
 */
static void reset(const char *name, const char *line, mentions_t *mentions)
{
    const char *earlier = NULL;
    setting_id_t id = 0;

    for (guint i = 0; i < mentions->items->len; i++) {
        const mention_t *each = &g_array_index(mentions->items, mention_t, i);

        if (each->at < line && !is_altered(each) && same_name(each->name.text, name))
            earlier = each->value;
    }
    if (earlier != NULL) {
        mentions_add(mentions, name, span_of(earlier), line, true);
    } else if (same_name(name, "synchronous_standby_names")) {
        mentions_add(mentions, name, span_of("''"), line, true);
    } else if (setting_find(name, &id) && setting_is_of_server(id)) {
        const value_text_t value = value_format(
            setting(id), server_default(id) ? server_default(id)->value : setting(id)->initial);

        mentions_add(mentions, name, span_of(value.text), line, false);
    }
}

static void read_reset(const char *line, mentions_t *mentions)
{
    const char *start = scan_find(span_line(line), RESET, NULL).end;

    if (start == NULL)
        return;

    const word_t name = word_of(start, strspn(start, NAME_CHARACTERS));
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (!same_name(name.text, "all"))
        reset(name.text, line, mentions);
    for (guint i = 0, count = mentions->items->len; same_name(name.text, "all") && i < count; i++) {
        const mention_t each = g_array_index(mentions->items, mention_t, i);

        if (is_altered(&each) && g_hash_table_add(names, g_strdup(each.name.text)))
            reset(each.name.text, line, mentions);
    }
}

static void read_statement(const char *line, const char *next, mentions_t *mentions)
{
    const char *start = skip_lead(line);
    const word_t name = word_of(start, strspn(start, NAME_CHARACTERS));
    const char *after = start + strlen(name.text) + strspn(start + strlen(name.text), "\"`");
    const char *separator = after + strspn(after, " ");
    const bool has_symbol = *separator != '\0' && strchr("=:|", *separator) != NULL;
    const bool has_to = scan(separator, "TO", NULL) && strchr(" '", separator[2]) != NULL;

    if (*name.text == '\0' || (!has_symbol && separator == after))
        return;

    const char *at = separator + has_symbol + (has_to ? 2 : 0);
    const span_t value = value_at(at + strspn(at, " "), name.text, next);
    const bool is_quoted = *value.start == '\'' || *value.start == '"';
    const bool is_one_word = is_quoted || !span_has_byte(value, ' ');
    const bool is_plain_word = strchr(name.text, '_') == NULL && !same_name(name.text, "fsync");
    const bool is_setting = setting_find(name.text, &(setting_id_t){0});

    if (span_length(value) == 0 ||
        (is_plain_word && *separator != '=' && (is_setting || !is_quoted)) ||
        (!is_setting && !has_symbol && !is_quoted))
        return;
    if (span_has(span_line(line), "ALTER SYSTEM") && span_is(value, "DEFAULT", NULL))
        reset(name.text, line, mentions);
    else if (mention_is_wanted(name.text, word_of(value.start, span_length(value)).text) ||
             (has_symbol && is_one_word && !is_plain_word && !is_setting &&
              server_name_slip(name.text) != NULL && is_postgres_name(server_name_slip(name.text))))
        mentions_add(mentions, name.text, value, line,
                     is_one_word && (*separator == '=' || has_to || is_quoted ||
                                     g_ascii_isdigit(*value.start)));
}

/* Reads a CPU quota as Docker, systemd or a cgroup's cpu.max writes it. */
static void read_quota(const char *line, mentions_t *mentions)
{
    double figures[2] = {0, 1};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const span_t quota = scan_find(
        span_line(line), "--cpus=%f|--cpus %f|CPUQuota=%f|cpu.max: %d %d|cpu.max %d %d", figures);

    if (!quota.start || figures[1] <= 0)
        return;
    g_ascii_formatd(text, sizeof text, "%.10g",
                    figures[0] / figures[1] / (*quota.end == '%' ? 100 : 1));
    mentions_add(mentions, "cpu_limit", span_of(text), line, false);
}

void mentions_in_lines(const reader_t *reader, mentions_t *mentions)
{
    for (size_t i = 0; i < reader->paste.line_count; i++) {
        const char *line = reader->paste.lines[i].start;

        if (reader->is_taken[i] || (table_margin(line) > 0 && *line != '#') ||
            (*line == '#' && !scan(line, "#define", NULL)))
            continue;
        mentions->is_servers |=
            span_has(span_line(line), "postgresql.conf|source <>|source !=|source NOT IN");
        read_quota(line, mentions);
        read_reset(line, mentions);
        line = skip_prompt(line);
        while (line != NULL) {
            const char *next = next_statement(skip_lead(line));

            read_statement(line, next, mentions);
            line = next;
        }
    }
}
