#include "formats/scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_NUMBERS = 8, /* in one pattern */
    MAX_DIGITS = 48,
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\n';
}

static size_t digits_at(const char *at)
{
    size_t count = 0;
    while (count <= MAX_DIGITS && is_digit(at[count]))
        count++;
    return count;
}

/* The end of a whole number. In a real, 1,234 is a fraction unless more groups or a point follow.
 */
static const char *whole_part_end(const char *at, bool real)
{
    const char *plain = at + digits_at(at);
    const char *end = plain;
    while (plain - at <= 3 && *end == ',' && digits_at(end + 1) == 3)
        end += 4;
    return real && end == plain + 4 && *end != '.' ? plain : end;
}

/* The digits go to strtod without their point, which it would expect in the locale's spelling. */
static const char *scan_number(const char *at, bool real, double *number)
{
    if (!is_digit(*at))
        return NULL;
    const char *end = whole_part_end(at, real);
    size_t decimals = real && (*end == '.' || *end == ',') ? digits_at(end + 1) : 0;
    if (decimals > 0)
        end += 1 + decimals;
    if (end - at > MAX_DIGITS)
        return NULL;
    char digits[MAX_DIGITS + 1];
    size_t count = 0;
    for (; at < end; at++)
        if (is_digit(*at))
            digits[count++] = *at;
    digits[count] = '\0';
    *number = strtod(digits, NULL) / pow(10, (double)decimals);
    if (real && tolower((unsigned char)end[0]) == 'e' && (end[1] == '+' || end[1] == '-') &&
        digits_at(end + 2) == 2) {
        *number *= pow(10, (double)strtol(end + 1, NULL, 10));
        end += 4;
    }
    return end;
}

static const char *skip_word(const char *at)
{
    size_t length = strcspn(at, " \n");
    return length > 0 ? at + length : NULL;
}

const char *scan(const char *at, const char *pattern, double *numbers)
{
    double found[MAX_NUMBERS];
    size_t count = 0;
    while (at && *pattern) {
        char wanted = *pattern++;
        if (wanted == ' ') {
            at += strspn(at, " \n");
        } else if (wanted != '%' || !*pattern) {
            at = tolower((unsigned char)*at) == tolower((unsigned char)wanted) ? at + 1 : NULL;
        } else if (*pattern == 'w') {
            at = skip_word(at);
            pattern++;
        } else {
            at = count < MAX_NUMBERS ? scan_number(at, *pattern == 'f', &found[count++]) : NULL;
            pattern++;
        }
    }
    if (at && numbers && count > 0)
        memcpy(numbers, found, count * sizeof *found);
    return at;
}

static bool begins_word(span_t range, const char *at)
{
    if (is_blank(*at))
        return false;
    if (at == range.start || !isalnum((unsigned char)*at))
        return true;
    bool in_number = is_digit(*at) && at - range.start >= 2 && is_digit(at[-2]) &&
                     (at[-1] == '.' || at[-1] == ',');
    return !in_number && !isalnum((unsigned char)at[-1]) && at[-1] != '_';
}

span_t scan_find(span_t range, const char *pattern, double *numbers)
{
    int first = *pattern == '%' ? 0 : tolower((unsigned char)*pattern);
    for (const char *at = range.start; at && at < range.end; at++) {
        if ((first && tolower((unsigned char)*at) != first) || !begins_word(range, at))
            continue;
        const char *end = scan(at, pattern, numbers);
        if (!end && strncmp(pattern, "%w", 2) == 0)
            at += strcspn(at, " \n") - 1; /* the rest of this word would fail in the same way */
        if (end)
            return (span_t){at, end};
    }
    return (span_t){0};
}

span_t scan_find_last(span_t range, const char *pattern, double *numbers)
{
    span_t last = {0};
    for (span_t match; (match = scan_find(range, pattern, numbers)).start; range.start = match.end)
        last = match;
    return last;
}

bool span_is(span_t span, const char *pattern, double *numbers)
{
    return span.start && scan(span.start, pattern, NULL) == span.end &&
           scan(span.start, pattern, numbers);
}

bool span_is_any(span_t span, span_t patterns)
{
    for (span_t piece; span_split(&patterns, "|", &piece);) {
        char pattern[LONGEST_PATTERN] = "";
        span_copy(piece, pattern, sizeof pattern);
        if (span_is(span, pattern, NULL))
            return true;
    }
    return false;
}

bool span_has(span_t span, const char *text)
{
    size_t length = strlen(text);
    for (size_t i = 0; i + length <= span_length(span); i++)
        if (strncasecmp(span.start + i, text, length) == 0)
            return true;
    return false;
}

span_t span_of(const char *text)
{
    return (span_t){text, text + strlen(text)};
}

span_t span_line(const char *at)
{
    return (span_t){at, at + strcspn(at, "\n")};
}

const char *next_line(const char *at)
{
    const char *end = span_line(at).end;
    return *end ? end + 1 : end;
}

span_t span_trim(span_t span)
{
    while (span.start != span.end && is_blank(*span.start))
        span.start++;
    while (span.start != span.end && is_blank(span.end[-1]))
        span.end--;
    return span;
}

bool span_split(span_t *rest, const char *separators, span_t *piece)
{
    if (!rest->start)
        return false;
    const char *end = rest->start;
    while (end < rest->end && !strchr(separators, *end))
        end++;
    *piece = span_trim((span_t){rest->start, end});
    *rest = end < rest->end ? (span_t){end + 1, rest->end} : (span_t){0};
    return true;
}

bool span_word(span_t *rest, span_t *word)
{
    *rest = span_trim(*rest);
    return span_length(*rest) > 0 && span_split(rest, " \n", word);
}

void span_copy(span_t span, char *buffer, size_t size)
{
    size_t length = span_length(span);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && ((unsigned char)span.start[length] & 0xc0) == 0x80)
            length--; /* not in the middle of a character */
    }
    for (size_t i = 0; i < length; i++)
        buffer[i] = (char)(iscntrl((unsigned char)span.start[i]) ? '?' : span.start[i]);
    buffer[length] = '\0';
}
