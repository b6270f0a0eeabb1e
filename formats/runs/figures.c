#include "formats/runs/figures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The commonest figure, such as 0.25 or 1543.125. Knowing it at sight keeps large files quick. */
static bool is_plain_fraction(const char *cell)
{
    size_t whole = strspn(cell, "0123456789");
    size_t decimals = cell[whole] == '.' ? strspn(cell + whole + 1, "0123456789") : 0;

    return decimals > 0 && cell[whole + 1 + decimals] == '\0' &&
           (decimals != 3 || whole > 3 || *cell == '0');
}

/* A cell's readings, without one that its kind rules out. */
static numeral_t readings_of(const char *cell, figure_kind_t kind)
{
    numeral_t numeral = {.rest = cell};

    if (strpbrk(cell, ".,") == NULL)
        return numeral;
    if (is_plain_fraction(cell)) {
        numeral.readable[MARK_POINT] = true;
        return numeral;
    }
    if (!numeral_scan(cell, &numeral) || !numeral.readable[MARK_POINT] ||
        !numeral.readable[MARK_COMMA])
        return numeral;

    decimal_mark_t small =
        fabs(numeral.value[MARK_POINT]) < fabs(numeral.value[MARK_COMMA]) ? MARK_POINT : MARK_COMMA;
    if (kind == FIGURE_SHARE)
        numeral.readable[small == MARK_POINT ? MARK_COMMA : MARK_POINT] = false;
    if (kind == FIGURE_WHOLE && numeral.value[small] != floor(numeral.value[small]))
        numeral.readable[small] = false;
    return numeral;
}

decimal_mark_t figure_evidence(const char *cell, figure_kind_t kind)
{
    return sole_mark(readings_of(cell, kind).readable);
}

bool figure_is_ambiguous(const char *cell, figure_kind_t kind)
{
    numeral_t numeral = readings_of(cell, kind);

    return numeral.readable[MARK_POINT] && numeral.readable[MARK_COMMA] &&
           numeral.value[MARK_POINT] != numeral.value[MARK_COMMA];
}

const char *figure_plain(const char *cell, decimal_mark_t mark, char buffer[FIGURE_SIZE])
{
    char point = mark == MARK_POINT ? '.' : ',';
    numeral_t numeral;
    size_t length = 0;
    size_t decimals = 0;

    if (mark == MARK_UNKNOWN || is_plain_fraction(cell) || strlen(cell) + 1 >= FIGURE_SIZE ||
        !numeral_scan(cell, &numeral) || !numeral.readable[mark])
        return cell;
    for (const char *at = cell; at < numeral.rest; at++)
        if (*at == point)
            buffer[decimals = length++] = '.';
        else if (strchr("0123456789+-eE", *at) != NULL)
            buffer[length++] = *at;
    buffer[length] = '\0';
    /* A fourth decimal keeps 1.543 from looking ambiguous again. */
    bool pad = decimals > 0 && length - decimals == 4 && strpbrk(buffer, "eE") == NULL;
    snprintf(buffer + length, FIGURE_SIZE - length, "%s%s", pad ? "0" : "", numeral.rest);
    return buffer;
}
