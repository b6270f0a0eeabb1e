/* Numbers as people write them: 1543.5, 1,543.5, 1.543,5, 1 543,5, 1'543.5, 1.5e3 or 0x607. */
#ifndef WALSIM_SCENARIO_NUMERAL_H
#define WALSIM_SCENARIO_NUMERAL_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    MARK_POINT,
    MARK_COMMA,
    MARK_UNKNOWN,
} decimal_mark_t;

/* A number's value under each decimal mark, since 1,543 differs with a point and with a comma. */
typedef struct {
    bool readable[MARK_UNKNOWN];
    double value[MARK_UNKNOWN];
    const char *rest; /* what follows it, after any spaces */
} numeral_t;

/* Reads the number at the start of `text`. Returns false if neither mark makes it one. */
bool numeral_scan(const char *text, numeral_t *numeral);

/*
 * Reads the longest number at the start of `text` in the form that programs print, with no sign and
 * no spaces. 1,543 is read as a fraction unless `whole` is set. Returns the end of the number, or
 * NULL if there is none.
 */
const char *numeral_take(const char *text, bool whole, double *value);

/* The one mark that is possible, or MARK_UNKNOWN if both are, or neither. */
decimal_mark_t sole_mark(const bool possible[MARK_UNKNOWN]);

/*
 * The decimal mark that the number at the start of `text` reveals. 2,5 reveals a comma, while 25
 * and 1,543 give MARK_UNKNOWN.
 */
decimal_mark_t numeral_mark(const char *text);

/* The length in bytes of the space at `text`, or 0. It knows spreadsheets' no-break spaces too. */
size_t space_length(const char *text);

#endif
