/*
 * Splits a text into statements. Files are often pasted from mail or web pages, so it also drops
 * quoting marks, code fences and trailing semicolons.
 */
#include "scenario/statement.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

/*
 * Copies text, replacing tabs and the Unicode spaces of web pages and mail with plain spaces. Text
 * inside single quotes is left alone.
 */
static void copy_with_plain_spaces(const char *from, char *to)
{
    const char *quoted_until = from;

    for (const char *start = from; *from != '\0';) {
        const size_t length = from < quoted_until ? 0 : space_length(from);
        const bool opens =
            *from == '\'' && from > start && from >= quoted_until && strchr(" =", to[-1]) != NULL;
        const char *close = opens ? from + 1 + strcspn(from + 1, "'\n") : from;

        quoted_until = opens && *close == '\'' ? close + 1 : quoted_until;
        if (length > 0)
            *to++ = ' ';
        else
            *to++ = *from;
        from += length > 0 ? length : 1;
    }
    *to = '\0';
}

static char *trim(char *text, const char *trailing)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && strchr(trailing, text[length - 1]) != NULL)
        text[--length] = '\0';
    return text;
}

/*
 * Finds the quote that closes the one at `open`, or NULL. As in postgresql.conf, '' and \' are
 * escapes.
 */
static char *closing_quote(char *open)
{
    for (char *at = open + 1; *at != '\0'; at++) {
        if ((*at == '\\' && at[1] != '\0') || (*at == *open && at[1] == *open))
            at++;
        else if (*at == *open)
            return at;
    }
    return NULL;
}

/* Cuts the comment off a line, and returns it. An apostrophe inside a word opens no quotation. */
static const char *cut_comment(char *line)
{
    char *at = line + strcspn(line, "#'\"");
    if (*at != '#' && *at != '\0' && at > line && (at[-1] == ' ' || at[-1] == '=') &&
        closing_quote(at) != NULL)
        at = closing_quote(at);
    at = strchr(at, '#');
    if (at == NULL)
        return "";
    *at = '\0';
    return trim(at + 1, " ");
}

static bool append(statements_t *statements, size_t *capacity, statement_t statement)
{
    statement_t *grown =
        array_reserve(statements->items, capacity, statements->count + 1, sizeof *grown);
    if (grown == NULL)
        return false;
    statements->items = grown;
    statements->items[statements->count++] = statement;
    return true;
}

bool statements_split(const text_t *text, const char *source, statements_t *statements,
                      failure_t *failure)
{
    *statements = (statements_t){.bytes = malloc(text->length + 1)};
    if (statements->bytes == NULL)
        return fail_no_memory(failure);
    copy_with_plain_spaces(text->bytes, statements->bytes);

    size_t capacity = 0;
    char *next = statements->bytes;
    for (int number = 1; next != NULL; number++) {
        char *line = next;
        next = strchr(line, '\n');
        if (next != NULL)
            *next++ = '\0';
        line += strspn(line, "> \f"); /* also skip the > of quoted mail */
        const char *comment = cut_comment(line);
        line = trim(line, " ;");
        if (*line == '\0' || strncmp(line, "```", 3) == 0)
            continue;
        if (!append(statements, &capacity, (statement_t){line, comment, {source, number}})) {
            statements_free(statements);
            return fail_no_memory(failure);
        }
    }
    return true;
}

void statements_free(statements_t *statements)
{
    free(statements->items);
    free(statements->bytes);
    *statements = (statements_t){0};
}

word_t take_name(const char **text)
{
    const size_t length = strspn(*text, NAME_CHARACTERS "-.");
    const word_t name = word_of(*text, length);
    *text += length;
    *text += strspn(*text, " ");
    return name;
}

bool take_symbol(const char **text, char symbol)
{
    if (**text != symbol)
        return false;
    *text += 1 + strspn(*text + 1, " ");
    return true;
}
