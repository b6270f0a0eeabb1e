/* Uses what a column can hold to rule out one reading of an ambiguous figure. See figures.h. */
#include "formats/runs/figures.h"

#include <math.h>
#include <string.h>

numeral_t figure_readings(const char *cell, figure_kind_t kind)
{
    numeral_t numeral = {.rest = cell};

    if (strpbrk(cell, ".,") == NULL || !numeral_scan(cell, &numeral) ||
        sole_mark(numeral.readable) != MARK_UNKNOWN)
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
    return sole_mark(figure_readings(cell, kind).readable);
}
