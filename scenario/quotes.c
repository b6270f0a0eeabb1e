/* Finds and removes the quotes around a value. */
#include "scenario/quotes.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

const char *quotes_skip(const char *text, int *length)
{
    static const char *const quotes[][2] = {
        {"'", "'"}, {"\"", "\""}, {"\u2018", "\u2019"}, {"\u201C", "\u201D"}};

    text += strspn(text, " \t");
    size_t end = strlen(text);
    while (end > 0 && (text[end - 1] == ' ' || text[end - 1] == '\t'))
        end--;
    *length = (int)end;
    for (size_t i = 0; i < sizeof quotes / sizeof *quotes; i++) {
        const size_t size = strlen(quotes[i][0]);
        if (end >= 2 * size && strncmp(text, quotes[i][0], size) == 0 &&
            strncmp(text + end - size, quotes[i][1], size) == 0) {
            *length = (int)(end - 2 * size);
            return text + size;
        }
    }
    return text;
}

char *quotes_remove(const char *text)
{
    int length = 0;
    const char *inside = quotes_skip(text, &length);
    const bool quoted = inside > text && (inside[-1] == '\'' || inside[-1] == '"');
    char *copy = malloc((size_t)length + 1);
    if (copy == NULL)
        return NULL;

    char *end = copy;
    for (int i = 0; i < length; i++) {
        *end++ = inside[i];
        if (quoted && inside[i] == inside[-1] && inside[i + 1] == inside[-1])
            i++;
    }
    *end = '\0';
    return copy;
}
