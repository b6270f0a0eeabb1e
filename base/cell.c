#include "base/cell.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PROGRAM_DIGITS = 6,
    PEOPLE_DIGITS = 3,
    MOST_DECIMALS = 12,
};

#define LARGEST_PLAIN_NUMBER 1e18

static cell_t numeric(walsim_cell_kind_t kind, double value)
{
    /* Adding 0 turns -0 into 0. */
    return isfinite(value) ? (cell_t){.kind = kind, .value = value + 0.0} : (cell_t){0};
}

cell_t cell_text(const char *text)
{
    return text != NULL ? (cell_t){.kind = WALSIM_CELL_TEXT, .value = NAN, .text = text}
                        : (cell_t){0};
}

cell_t cell_flag(bool flag)
{
    return numeric(WALSIM_CELL_FLAG, flag);
}

cell_t cell_exact(double value)
{
    return numeric(WALSIM_CELL_EXACT, value);
}

cell_t cell_number(double value)
{
    return numeric(WALSIM_CELL_ESTIMATE, value);
}

cell_t cell_share(double share)
{
    return numeric(WALSIM_CELL_SHARE, share);
}

cell_t cell_gain(double gain)
{
    return numeric(WALSIM_CELL_GAIN, gain);
}

cell_t cell_spelled(double value, const char *spelling)
{
    cell_t cell = {.kind = WALSIM_CELL_SPELLED, .value = value};

    snprintf(cell.spelled, sizeof cell.spelled, "%s", spelling);
    return cell;
}

cell_t cell_of(walsim_cell_t stored)
{
    if (stored.kind == WALSIM_CELL_TEXT)
        return cell_text(stored.text);

    cell_t cell = cell_spelled(stored.number, stored.text);
    cell.kind = stored.kind;
    return cell;
}

bool cell_is_number(cell_t cell)
{
    return cell.kind >= WALSIM_CELL_EXACT && cell.kind <= WALSIM_CELL_GAIN;
}

static spelling_t spell_text(const char *text)
{
    spelling_t spelling;
    snprintf(spelling.text, sizeof spelling.text, "%s", text);
    return spelling;
}

static spelling_t spell_exactly(double value)
{
    spelling_t spelling;
    snprintf(spelling.text, sizeof spelling.text, fabs(value) < 1e15 ? "%.15g" : "%.17g", value);
    return spelling;
}

static spelling_t spell_fixed(double value, int decimals)
{
    spelling_t spelling;
    if (fabs(value) > LARGEST_PLAIN_NUMBER)
        return spell_exactly(value);
    if (fabs(value) <= 0.5 * pow(10, -decimals))
        value = 0;
    snprintf(spelling.text, sizeof spelling.text, "%.*f", decimals, value);
    return spelling;
}

/* The decimals that show `digits` significant digits. */
static int decimals_for(double value, int digits)
{
    if (value == 0)
        return 0;
    return (int)fmin(fmax(digits - 1 - floor(log10(fabs(value))), 0), MOST_DECIMALS);
}

static spelling_t without_trailing_zeros(spelling_t number)
{
    if (strchr(number.text, '.') == NULL || strchr(number.text, 'e') != NULL)
        return number;
    size_t length = strlen(number.text);
    while (number.text[length - 1] == '0')
        length--;
    if (number.text[length - 1] == '.')
        length--;
    number.text[length] = '\0';
    return number;
}

static spelling_t with_commas(spelling_t number)
{
    const size_t sign = number.text[0] == '-';
    const size_t whole_end = sign + strspn(number.text + sign, "0123456789");
    spelling_t grouped = {0};
    size_t length = 0;

    for (size_t i = 0; number.text[i] != '\0'; i++) {
        if (i > sign && i < whole_end && (whole_end - i) % 3 == 0)
            grouped.text[length++] = ',';
        grouped.text[length++] = number.text[i];
    }
    return grouped;
}

static spelling_t spell_percentage(double share, bool signed_)
{
    spelling_t spelling;
    const double percent = round(100 * share) + 0.0;
    snprintf(spelling.text, sizeof spelling.text, "%s%.15g%%", signed_ && percent > 0 ? "+" : "",
             percent);
    return spelling;
}

cell_t cell_fixed(double value, int decimals)
{
    cell_t cell = cell_number(value);

    if (cell.kind != WALSIM_CELL_EMPTY)
        snprintf(cell.spelled, sizeof cell.spelled, "%.47s",
                 with_commas(spell_fixed(cell.value, decimals)).text);
    return cell;
}

spelling_t cell_for_programs(cell_t cell)
{
    switch (cell.kind) {
    case WALSIM_CELL_EMPTY:
        return spell_text("");
    case WALSIM_CELL_TEXT:
        return spell_text(cell.text);
    case WALSIM_CELL_SPELLED:
        return spell_text(cell.spelled);
    case WALSIM_CELL_FLAG:
        return spell_text(cell.value != 0 ? "true" : "false");
    case WALSIM_CELL_EXACT:
        return spell_exactly(cell.value);
    default:
        return without_trailing_zeros(
            spell_fixed(cell.value, decimals_for(cell.value, PROGRAM_DIGITS)));
    }
}

spelling_t cell_for_people(cell_t cell)
{
    if (*cell.spelled != '\0')
        return spell_text(cell.spelled);
    switch (cell.kind) {
    case WALSIM_CELL_FLAG:
        return spell_text(cell.value != 0 ? "yes" : "no");
    case WALSIM_CELL_ESTIMATE:
        return with_commas(spell_fixed(cell.value, decimals_for(cell.value, PEOPLE_DIGITS)));
    case WALSIM_CELL_SHARE:
    case WALSIM_CELL_GAIN:
        return spell_percentage(cell.value, cell.kind == WALSIM_CELL_GAIN);
    default:
        return cell_for_programs(cell);
    }
}
