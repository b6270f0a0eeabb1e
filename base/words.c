#include "base/words.h"

#include <stdio.h>
#include <string.h>

word_t word_of(const char *text, size_t length)
{
    word_t word = {""};
    memcpy(word.text, text, length < sizeof word.text ? length : sizeof word.text - 1);
    return word;
}

/* Takes the first word off the list. Returns false at its end. */
static bool next_word(const char **list, word_t *word)
{
    if (*list == NULL)
        return false;
    *list += strspn(*list, " ");
    const size_t length = strcspn(*list, " ");
    *word = word_of(*list, length);
    *list += length;
    return length > 0;
}

int words_count(const char *list)
{
    word_t word;
    int count = 0;

    while (next_word(&list, &word))
        count++;
    return count;
}

word_t words_at(const char *list, int index)
{
    word_t word;
    for (int i = 0; next_word(&list, &word); i++)
        if (i == index)
            return word;
    return (word_t){""};
}

int words_find(const char *list, const char *word)
{
    word_t candidate;
    for (int i = 0; next_word(&list, &candidate); i++)
        if (same_name(candidate.text, word))
            return i;
    return -1;
}

void word_offer(nearest_t *nearest, word_t candidate, word_t *best)
{
    nearest_offer(nearest, candidate.text);
    if (nearest->best == candidate.text) {
        *best = candidate;
        nearest->best = best->text;
    }
}

word_t words_nearest(const char *list, const char *word)
{
    nearest_t nearest = {.word = word};
    word_t best = {""};
    word_t candidate;

    while (next_word(&list, &candidate))
        word_offer(&nearest, candidate, &best);
    return best;
}

phrase_t words_phrase(const char *list)
{
    phrase_t phrase = {""};
    word_t word;

    for (bool first = true; next_word(&list, &word); first = false) {
        const bool last = list[strspn(list, " ")] == '\0';
        const char *joint = last ? " or " : ", ";
        const size_t length = strlen(phrase.text);
        (void)snprintf(phrase.text + length, sizeof phrase.text - length, "%s%s",
                       first ? "" : joint, word.text);
    }
    return phrase;
}
