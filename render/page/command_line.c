#include "render/page/command_line.h"

#include <stdbool.h>
#include <stdio.h>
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

char *here_document(const char *text)
{
    size_t length = strlen(text);
    size_t longest = 0; /* of the runs of _ after an END, so that no line can be the delimiter */

    for (const char *at = text; (at = strstr(at, "END")) != NULL; at++)
        if (strspn(at + strlen("END"), "_") >= longest)
            longest = strspn(at + strlen("END"), "_") + 1;
    length -= length > 0 && text[length - 1] == '\n';

    char *delimiter = calloc(sizeof "END" + longest, 1);
    const size_t size = length + 2 * (sizeof "END" + longest) + sizeof " <<''\n\n";
    char *document = delimiter != NULL ? malloc(size) : NULL;
    if (document != NULL) {
        memset(stpcpy(delimiter, "END"), '_', longest);
        snprintf(document, size, " <<'%s'\n%.*s\n%s", delimiter, (int)length, text, delimiter);
    }
    free(delimiter);
    return document;
}
