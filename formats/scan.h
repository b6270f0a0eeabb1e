/*
 * Finding phrases and numbers in a paste. A pattern is like scanf's:
 *
 *   a space  any white space or none, line ends too, so that a wrapped line still matches
 *   %d       a whole number, perhaps with commas between thousands
 *   %f       a number with a decimal point or a decimal comma
 *   %w       a word, which is skipped
 *   |        separates alternatives, which are tried in order
 *
 * Anything else matches itself, in either letter case. Numbers have no sign.
 */
#ifndef WALSIM_FORMATS_SCAN_H
#define WALSIM_FORMATS_SCAN_H

#include <stdbool.h>
#include <stddef.h>

/* A piece of a paste. Where a search found nothing, `start` is NULL. */
typedef struct {
    const char *start;
    const char *end;
} span_t;

/*
 * Matches at `at`, unless that is NULL, and returns the end of the match, or NULL. `numbers` has
 * room for the pattern's, or is NULL; it is written only by a match.
 */
const char *scan(const char *at, const char *pattern, double *numbers);

/* The first match that begins a word within `range`. It may end after the range. */
span_t scan_find(span_t range, const char *pattern, double *numbers);

/* The last such match. */
span_t scan_find_last(span_t range, const char *pattern, double *numbers);

/* Whether `span` is a match and nothing else. */
bool span_is(span_t span, const char *pattern, double *numbers);

/* Whether there is a match anywhere within `span`, even inside a word. */
bool span_has(span_t span, const char *pattern);

/* For the characters that mean something else in a pattern. */
bool span_has_byte(span_t span, char byte);

span_t span_of(const char *text);

/* From `at` to the end of its line, without the \n. */
span_t span_line(const char *at);

/* The start of the line after the one of `at`, or the end of the text. */
const char *next_line(const char *at);

span_t span_trim(span_t span);

/* Takes what precedes the first of `separators` off `rest`, trimmed. False when all is taken. */
bool span_split(span_t *rest, const char *separators, span_t *piece);

/* Copies as much as fits, with ? for a control character. */
void span_copy(span_t span, char *buffer, size_t size);

static inline size_t span_length(span_t span)
{
    return (size_t)(span.end - span.start);
}

#endif
