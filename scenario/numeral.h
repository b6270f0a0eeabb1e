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

/* What a number means if its writer's decimal mark is a point, and what if it is a comma. */
typedef struct {
    bool readable[MARK_UNKNOWN];
    double value[MARK_UNKNOWN];
    const char *rest; /* what follows it, after any spaces */
} numeral_t;

/* Reads the number at the start of `text`. Returns false if neither mark makes it one. */
bool numeral_scan(const char *text, numeral_t *numeral);

/*
 * Reads the longest number at the start of `text` as programs print them, with no sign and no
 * spaces. 1,543 is a fraction unless it must be `whole`. Returns its end, or NULL if there is none.
 */
const char *numeral_take(const char *text, bool whole, double *value);

/* The one mark that is possible, or MARK_UNKNOWN if both are, or neither. */
decimal_mark_t sole_mark(const bool possible[MARK_UNKNOWN]);

/* The mark that the number at the start of `text` gives away: 2,5 does, but 25 and 1,543 do not. */
decimal_mark_t numeral_mark(const char *text);

/* The length of the space at `text`, or 0. Spreadsheets write ones that do not break. */
size_t space_length(const char *text);

#endif
