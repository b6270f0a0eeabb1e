#include "base/spelling.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 80, /* a longer word is near to nothing */
    SHORTEST_PART = 4, /* of a name, for that part alone to suggest the whole */
};

static int fold(char c)
{
    if (c == '-' || c == ' ')
        return '_';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool starts_with(const char *name, const char *start)
{
    for (; *start != '\0'; name++, start++)
        if (fold(*name) != fold(*start))
            return false;
    return true;
}

bool same_name(const char *a, const char *b)
{
    return starts_with(a, b) && a[strlen(b)] == '\0';
}

static bool contains(const char *name, const char *part)
{
    for (; *name != '\0'; name++)
        if (starts_with(name, part))
            return true;
    return false;
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* The optimal string alignment distance: Levenshtein's, with a swap of neighbours as one edit. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};

    for (int i = 0; i <= a_length; i++)
        cost[i][0] = i;
    for (int j = 0; j <= b_length; j++)
        cost[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        for (int j = 1; j <= b_length; j++) {
            const int change = fold(a[i - 1]) != fold(b[j - 1]);
            int best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least(best, cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void nearest_offer(nearest_t *nearest, const char *candidate)
{
    if (strlen(nearest->word) > LONGEST_NAME || strlen(candidate) > LONGEST_NAME)
        return;

    const int word_length = (int)strlen(nearest->word);
    const int length = (int)strlen(candidate);
    const int most_edits = least((word_length + 2) / 3, length - 1);
    const bool part = word_length >= SHORTEST_PART && contains(candidate, nearest->word);
    if (!part && abs(length - word_length) > most_edits)
        return;

    const int distance = edit_distance(nearest->word, word_length, candidate, length);
    const bool few_edits = distance <= most_edits;
    if ((few_edits || part) && (nearest->best == NULL || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

bool nearest_is_slip(const nearest_t *nearest)
{
    if (nearest->best == NULL)
        return false;
    const size_t length = strlen(nearest->best);
    return nearest->distance <= (length >= 12 ? 2 : length >= 4 ? 1 : 0);
}

hint_t did_you_mean(const char *name)
{
    hint_t hint = {""};
    if (name != NULL)
        (void)snprintf(hint.text, sizeof hint.text, "; did you mean \"%.100s\"?", name);
    return hint;
}

void append_text(char *buffer, size_t size, const char *format, ...)
{
    const size_t used = strlen(buffer);
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

dashed_t dashed(const char *name)
{
    dashed_t option;
    snprintf(option.text, sizeof option.text, "--%s", name);
    for (char *at = option.text; *at != '\0'; at++)
        if (*at == '_')
            *at = '-';
    return option;
}
