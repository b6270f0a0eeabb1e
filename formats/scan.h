/*
 * Finds phrases and numbers in a paste (paste.h). A pattern is like scanf's:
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
 * Matches the pattern at `at`, and returns the end of the match or NULL. `at` may be NULL, so calls
 * can be chained. `numbers` is NULL or has room for the pattern's numbers, and is written only if
 * there is a match.
 */
const char *scan(const char *at, const char *pattern, double *numbers);

/* Finds the first match that starts a word within `range`. The match may end after the range. */
span_t scan_find(span_t range, const char *pattern, double *numbers);

/* The last such match. */
span_t scan_find_last(span_t range, const char *pattern, double *numbers);

/* Whether the whole of `span` matches the pattern. */
bool span_is(span_t span, const char *pattern, double *numbers);

/* Whether there is a match anywhere within `span`, even inside a word. */
bool span_has(span_t span, const char *pattern);

/* Searches for one byte. Use it for characters such as | and % that are special in a pattern. */
bool span_has_byte(span_t span, char byte);

span_t span_of(const char *text);

/* From `at` to the end of its line, without the \n. */
span_t span_line(const char *at);

/* The start of the line after the one of `at`, or the end of the text. */
const char *next_line(const char *at);

span_t span_trim(span_t span);

/*
 * Moves the text before the first of `separators` from `rest` to `piece`, and trims it. Returns
 * false when nothing is left.
 */
bool span_split(span_t *rest, const char *separators, span_t *piece);

/* Copies as much as fits, with ? for a control character. */
void span_copy(span_t span, char *buffer, size_t size);

static inline size_t span_length(span_t span)
{
    return (size_t)(span.end - span.start);
}

#endif
