#include "api/cell.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PROGRAM_DIGITS = 6,
    PEOPLE_DIGITS = 3,
    MOST_DECIMALS = 12,
    WIDEST_BAR = 60,
};

#define LARGEST_PLAIN_NUMBER 1e18

static cell_t numeric(cell_kind_t kind, double value, int detail)
{
    /* Adding 0 turns -0 into 0. */
    return isfinite(value) ? (cell_t){kind, detail, value + 0.0, NULL, 0} : (cell_t){0};
}

cell_t cell_text(const char *text)
{
    return text != NULL ? (cell_t){.kind = CELL_TEXT, .text = text} : (cell_t){0};
}

cell_t cell_flag(bool flag)
{
    return numeric(CELL_FLAG, flag, 0);
}

cell_t cell_exact(double value)
{
    return numeric(CELL_EXACT, value, 0);
}

cell_t cell_number(double value)
{
    return numeric(CELL_NUMBER, value, 0);
}

cell_t cell_fixed(double value, int decimals)
{
    return numeric(CELL_FIXED, value, decimals);
}

cell_t cell_share(double share)
{
    return numeric(CELL_SHARE, share, 0);
}

cell_t cell_gain(double gain)
{
    return numeric(CELL_GAIN, gain, 0);
}

cell_t cell_value(setting_id_t id, double value)
{
    return numeric(CELL_SETTING, value, (int)id);
}

cell_t cell_bar(double share, int width)
{
    return numeric(CELL_BAR, share, width < WIDEST_BAR ? width : WIDEST_BAR);
}

static cell_t cell_range(range_t range)
{
    return (cell_t){CELL_RANGE, (int)range.id, range.low, NULL, range.high};
}

cell_t cell_setting(const scenario_t *scenario, setting_id_t id)
{
    if (id == SETTING_MACHINE)
        return cell_text(scenario->machine);
    if (id == SETTING_WORKLOAD)
        return cell_text(scenario->workload);

    const range_t *range = scenario_range(scenario, id);
    return range != NULL ? cell_range(*range) : cell_value(id, scenario->value[id]);
}

cell_t cell_assignment(const assignment_t *assignment)
{
    if (assignment == NULL)
        return cell_text(NULL);
    if (assignment->range.high > 0)
        return cell_range(assignment->range);
    return assignment->name != NULL ? cell_text(assignment->name)
                                    : cell_value(assignment->id, assignment->value);
}

bool cell_is_number(cell_t cell)
{
    if (cell.kind != CELL_SETTING)
        return cell.kind != CELL_EMPTY && cell.kind != CELL_TEXT && cell.kind != CELL_FLAG &&
               cell.kind != CELL_RANGE;

    /* What runs files give in plain bytes, such as message_bytes, is a number here too. */
    const setting_t *kind = setting((setting_id_t)cell.detail);
    return kind->type == TYPE_INTEGER || kind->type == TYPE_REAL ||
           (kind->type == TYPE_BYTES && kind->bare == 1);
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

static spelling_t spell_setting(cell_t cell)
{
    return spell_text(value_format(setting((setting_id_t)cell.detail), cell.value).text);
}

spelling_t cell_for_programs(cell_t cell)
{
    switch (cell.kind) {
    case CELL_EMPTY:
        return spell_text("");
    case CELL_TEXT:
        return spell_text(cell.text);
    case CELL_FLAG:
        return spell_text(cell.value != 0 ? "true" : "false");
    case CELL_EXACT:
        return spell_exactly(cell.value);
    case CELL_RANGE:
        return spell_text(
            range_format((range_t){(setting_id_t)cell.detail, cell.value, cell.high}).text);
    case CELL_SETTING:
        return cell_is_number(cell) ? spell_exactly(cell.value) : spell_setting(cell);
    default:
        return without_trailing_zeros(
            spell_fixed(cell.value, decimals_for(cell.value, PROGRAM_DIGITS)));
    }
}

spelling_t cell_for_people(cell_t cell)
{
    switch (cell.kind) {
    case CELL_FLAG:
        return spell_text(cell.value != 0 ? "yes" : "no");
    case CELL_NUMBER:
        return with_commas(spell_fixed(cell.value, decimals_for(cell.value, PEOPLE_DIGITS)));
    case CELL_FIXED:
        return with_commas(spell_fixed(cell.value, cell.detail));
    case CELL_SHARE:
    case CELL_GAIN:
        return spell_percentage(cell.value, cell.kind == CELL_GAIN);
    case CELL_SETTING:
        return spell_setting(cell);
    default:
        return cell_for_programs(cell);
    }
}
