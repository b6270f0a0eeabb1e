/*
 * Reads each number twice, once with a point as its decimal mark and once with a comma. The caller,
 * who knows the context, chooses between the two readings.
 */
#include "scenario/numeral.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/words.h"

enum {
    LONGEST_NUMERAL = 64,
    LARGEST_PRINTED_EXPONENT = 99,
};

size_t space_length(const char *text)
{
    static const char *const spaces[] = {" ", "\t", "\u00A0", "\u2009", "\u202F"};
    for (size_t i = 0; i < sizeof spaces / sizeof *spaces; i++)
        if (strncmp(text, spaces[i], strlen(spaces[i])) == 0)
            return strlen(spaces[i]);
    return 0;
}

/* The length of a character that can only be a thousands separator, or 0 if there is none. */
static size_t separator_length(const char *text)
{
    if (*text == '\'' || *text == '_')
        return 1;
    return strncmp(text, "\u2019", 3) == 0 ? 3 : space_length(text);
}

/* Copies digits, points and commas, writing _ for any other separator. Returns where they end. */
static const char *copy_digits(const char *text, char digits[LONGEST_NUMERAL])
{
    size_t length = 0;
    while (length < LONGEST_NUMERAL - 1 && *text != '\0') {
        const size_t separator = length > 0 ? separator_length(text) : 0;
        if (strchr(DIGITS ".,", *text) != NULL) {
            digits[length++] = *text++;
        } else if (separator > 0 && strspn(text + separator, DIGITS) > 0) {
            digits[length++] = '_';
            text += separator;
        } else {
            break;
        }
    }
    digits[length] = '\0';
    return text;
}

static bool read_with_mark(const char *digits, decimal_mark_t mark, long exponent, double *value)
{
    const char point = mark == MARK_POINT ? '.' : ',';
    const size_t leading = strspn(digits, DIGITS);
    const char separator = digits[leading];
    const char *at = digits + leading;

    if (separator != '\0' && separator != point) {
        if (leading < 1 || leading > 3 || *digits == '0')
            return false;
        for (; *at == separator; at += 4)
            if (strspn(at + 1, DIGITS) != 3)
                return false;
    }
    const size_t decimals = *at == point ? strspn(at + 1, DIGITS) : 0;
    if (leading + decimals == 0 || (*at == ',' && decimals == 0))
        return false;
    if (at[*at == point ? decimals + 1 : 0] != '\0')
        return false;

    /* Without a decimal point, strtod reads it alike in every locale. */
    char plain[LONGEST_NUMERAL + 32];
    size_t length = 0;
    for (at = digits; *at != '\0'; at++)
        if (strchr(DIGITS, *at) != NULL)
            plain[length++] = *at;
    (void)snprintf(plain + length, sizeof plain - length, "e%ld", exponent - (long)decimals);
    *value = strtod(plain, NULL);
    return true;
}

static const char *scan_exponent(const char *text, long *exponent)
{
    *exponent = 0;
    if (*text != 'e' && *text != 'E')
        return text;
    const size_t sign = text[1] == '+' || text[1] == '-';
    const size_t digits = strspn(text + 1 + sign, DIGITS);
    if (digits < 1 || digits > 4)
        return text;
    *exponent = strtol(text + 1, NULL, 10);
    return text + 1 + sign + digits;
}

/* These two read a number without its sign, and return where it ends. */
static const char *scan_decimal(const char *text, numeral_t *numeral)
{
    char digits[LONGEST_NUMERAL] = "";
    long exponent = 0;

    text = scan_exponent(copy_digits(text, digits), &exponent);
    for (int mark = MARK_POINT; mark < MARK_UNKNOWN; mark++)
        numeral->readable[mark] =
            read_with_mark(digits, (decimal_mark_t)mark, exponent, &numeral->value[mark]);
    return text;
}

static const char *scan_hexadecimal(const char *text, numeral_t *numeral)
{
    char *end = NULL;
    const unsigned long long value = strtoull(text, &end, 16);

    for (int mark = MARK_POINT; mark < MARK_UNKNOWN; mark++) {
        numeral->readable[mark] = value < ULLONG_MAX;
        numeral->value[mark] = (double)value;
    }
    return end;
}

bool numeral_scan(const char *text, numeral_t *numeral)
{
    const bool negative = *text == '-';

    text += negative || *text == '+';
    *numeral = (numeral_t){0};
    if (strncasecmp(text, "0x", 2) == 0 && isxdigit((unsigned char)text[2]))
        text = scan_hexadecimal(text, numeral);
    else
        text = scan_decimal(text, numeral);
    while (space_length(text) > 0)
        text += space_length(text);
    numeral->rest = text;

    for (int mark = MARK_POINT; mark < MARK_UNKNOWN; mark++)
        if (negative && numeral->value[mark] != 0)
            numeral->value[mark] = -numeral->value[mark];
    return numeral->readable[MARK_POINT] || numeral->readable[MARK_COMMA];
}

const char *numeral_take(const char *text, bool whole, double *value)
{
    char digits[LONGEST_NUMERAL] = "";
    size_t length = 0;

    while (length < sizeof digits - 1 &&
           (isdigit((unsigned char)text[length]) ||
            (length > 0 && (text[length] == ',' || (text[length] == '.' && !whole)))))
        length++;
    memcpy(digits, text, length);
    for (; length > 0; digits[--length] = '\0') {
        if (!isdigit((unsigned char)text[length - 1]) || isdigit((unsigned char)text[length]))
            continue;
        long exponent = 0;
        const char *end = whole ? text + length : scan_exponent(text + length, &exponent);
        const bool comma_first = !whole && strchr(digits, ',') != NULL;
        if (labs(exponent) > LARGEST_PRINTED_EXPONENT)
            return NULL;
        if ((comma_first && read_with_mark(digits, MARK_COMMA, exponent, value)) ||
            read_with_mark(digits, MARK_POINT, exponent, value))
            return end;
    }
    return NULL;
}

decimal_mark_t sole_mark(const bool possible[MARK_UNKNOWN])
{
    if (possible[MARK_POINT] == possible[MARK_COMMA])
        return MARK_UNKNOWN;
    return possible[MARK_POINT] ? MARK_POINT : MARK_COMMA;
}

decimal_mark_t numeral_mark(const char *text)
{
    numeral_t numeral;
    (void)numeral_scan(text, &numeral);
    return sole_mark(numeral.readable);
}
