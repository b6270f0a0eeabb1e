/* The pattern matcher and the span functions. See scan.h. */
#include "formats/scan.h"

#include <ctype.h>
#include <string.h>

#include "scenario/numeral.h"

enum {
    MAX_NUMBERS = 8 /* in one pattern */
};

static bool is_blank(char c)
{
    return c == ' ' || c == '\n';
}

/* Matches the first alternative. Unless `stop` is NULL, the match must end there. */
static const char *match_one(const char *at, const char *pattern, const char *stop, double *numbers)
{
    double found[MAX_NUMBERS];
    size_t count = 0;
    while (at && *pattern && *pattern != '|') {
        char wanted = *pattern++;
        if (wanted == ' ')
            at += strspn(at, " \n");
        else if (wanted != '%' || !*pattern)
            at = tolower((unsigned char)*at) == tolower((unsigned char)wanted) ? at + 1 : NULL;
        else if (*pattern++ == 'w')
            at = *at && !is_blank(*at) ? at + strcspn(at, " \n") : NULL;
        else
            at = count < MAX_NUMBERS ? numeral_take(at, pattern[-1] == 'd', &found[count++]) : NULL;
    }
    if (!at || (stop && at != stop))
        return NULL;
    if (numbers)
        memcpy(numbers, found, count * sizeof *found);
    return at;
}

static const char *match_any(const char *at, const char *pattern, const char *stop, double *numbers)
{
    const char *end;
    while (!(end = match_one(at, pattern, stop, numbers)) && (pattern = strchr(pattern, '|')))
        pattern++;
    return end;
}

const char *scan(const char *at, const char *pattern, double *numbers)
{
    return match_any(at, pattern, NULL, numbers);
}

static bool begins_word(span_t range, const char *at)
{
    if (is_blank(*at))
        return false;
    if (at == range.start || !isalnum((unsigned char)*at))
        return true;
    bool in_number = isdigit((unsigned char)*at) && at - range.start >= 2 &&
                     isdigit((unsigned char)at[-2]) && (at[-1] == '.' || at[-1] == ',');
    return !in_number && !isalnum((unsigned char)at[-1]) && at[-1] != '_';
}

span_t scan_find(span_t range, const char *pattern, double *numbers)
{
    int first = *pattern == '%' || strchr(pattern, '|') ? 0 : tolower((unsigned char)*pattern);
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
    return match_any(span.start, pattern, span.end, numbers) != NULL;
}

bool span_has(span_t span, const char *pattern)
{
    for (const char *at = span.start; at && at < span.end; at++) {
        const char *end = scan(at, pattern, NULL);
        if (end && end <= span.end)
            return true;
    }
    return false;
}

bool span_has_byte(span_t span, char byte)
{
    return span.start && memchr(span.start, byte, span_length(span));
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

void span_copy(span_t span, char *buffer, size_t size)
{
    size_t length = span_length(span);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && ((unsigned char)span.start[length] & 0xc0) == 0x80)
            length--; /* do not cut in the middle of a UTF-8 character */
    }
    for (size_t i = 0; i < length; i++)
        buffer[i] = (char)(iscntrl((unsigned char)span.start[i]) ? '?' : span.start[i]);
    buffer[length] = '\0';
}
