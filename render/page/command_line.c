#include "render/page/command_line.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

#define QUOTED_QUOTE "'\\''"

/* Returns the new end. zsh expands a word that starts with =. */
static char *append_word(char *end, const char *word)
{
    const bool plain =
        *word != '\0' && *word != '=' && word[strspn(word, NAME_CHARACTERS "-+=.,/:%@")] == '\0';

    if (plain)
        return stpcpy(end, word);
    *end++ = '\'';
    for (; *word != '\0'; word++) {
        if (*word == '\'')
            end = stpcpy(end, QUOTED_QUOTE);
        else
            *end++ = *word;
    }
    return stpcpy(end, "'");
}

static char *join(const char *start, const char *const *words, size_t count)
{
    size_t size = strlen(start) + 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(" ''") + strlen(words[i]) * strlen(QUOTED_QUOTE);

    char *line = malloc(size);
    if (line == NULL)
        return NULL;
    char *end = stpcpy(line, start);
    for (size_t i = 0; i < count; i++)
        end = append_word(stpcpy(end, " "), words[i]);
    return line;
}

char *command_line(const char *const *words, size_t count)
{
    return join("walsim", words, count);
}

char *command_words(const char *const *words, size_t count)
{
    return join("", words, count);
}
