/* Parses synchronous_standby_names. Only the method and the counts matter, not the names. */
#include "scenario/standby_names.h"

#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "scenario/quotes.h"

enum {
    MOST_NEEDED = 1000
};

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && *at == ' ')
        at++;
    return at;
}

/* Counts the names, which commas separate. One with a space needs double quotes. -1 on failure. */
static int count_names(const char *at, const char *end)
{
    bool quoted = false;
    int count = 1;

    for (at = skip_spaces(at, end); at < end; at++) {
        quoted ^= *at == '"';
        if (quoted)
            continue;
        const char *next = skip_spaces(at + 1, end);

        if (*at == ' ' ? next < end && *next != ',' : *at == '(' || *at == ')')
            return -1;
        count += *at == ',';
        at = *at == ',' ? next - 1 : at;
    }
    return count;
}

bool standby_names_parse(const char *value, standby_names_t *names)
{
    int length = 0;
    const char *start = quotes_skip(value, &length);
    const char *end = start + length;

    /*
     * A server shows "a","b" with no outer quotes, so the quotes just skipped belong to the names.
     */
    if (start > value && start[-1] == '"' && *end == '"' &&
        memchr(start, '(', (size_t)length) == NULL) {
        start -= length > 0;
        end += length > 0;
    }
    start = skip_spaces(start, end);
    while (end > start && end[-1] == ' ')
        end--;
    *names = (standby_names_t){0};
    if (start == end)
        return true;

    const word_t method = word_of(start, strspn(start, LETTERS));
    const bool has_method = words_find("first any", method.text) >= 0;
    char *after = NULL;
    const long needed = strtol(start + (has_method ? strlen(method.text) : 0), &after, 10);
    const char *bracket = skip_spaces(after, end);

    if (needed > 0 && needed < MOST_NEEDED && bracket < end - 1 && *bracket == '(' &&
        end[-1] == ')')
        *names = (standby_names_t){(int)needed, count_names(bracket + 1, end - 1),
                                   same_name(method.text, "any")};
    else
        *names = (standby_names_t){1, count_names(start, end), false};
    return names->listed > 0;
}
