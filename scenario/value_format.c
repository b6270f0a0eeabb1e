/* Values in base units, spelled as postgresql.conf would. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "scenario/units.h"

/* Formats `value` in a unit, with the fewest digits that read back exactly. False if none do. */
static bool format_in_unit(double value, double size, const char *unit, const char *per,
                           value_text_t *text)
{
    const double number = value / size;
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        char numeral[32];
        if (number == floor(number) && fabs(number) < 1e15)
            (void)snprintf(numeral, sizeof numeral, "%.0f", number);
        else
            (void)snprintf(numeral, sizeof numeral, "%.*g", digits, number);
        (void)snprintf(text->text, sizeof text->text, "%s%.4s%.2s", numeral, unit, per);
        if (strtod(numeral, NULL) * size == value)
            return true;
    }
    return false;
}

value_text_t value_format(const setting_t *kind, double value)
{
    value_text_t best = {""};

    if (kind->type == TYPE_BOOLEAN || kind->type == TYPE_CHOICE) {
        const bool is_level = kind->type == TYPE_BOOLEAN && kind->also_on != NULL && value >= 2;
        const word_t word =
            kind->type == TYPE_CHOICE || is_level
                ? words_at(is_level ? kind->also_on : kind->choices, (int)value - 2 * is_level)
                : words_at("off on", value != 0);
        (void)snprintf(best.text, sizeof best.text, "%.*s", (int)sizeof best.text - 1, word.text);
        return best;
    }
    const unit_t *units = units_of(kind);
    if (units->spellings == NULL || value == 0 || !isfinite(value) ||
        (kind->minus_one_derives && value == -1)) {
        (void)format_in_unit(value == 0 ? 0 : value, 1, "", "", &best);
        return best;
    }

    /* Take the shortest text, preferring the larger unit in a tie. */
    const char *per = kind->type == TYPE_RATE ? "/s" : "";
    const bool plain = kind->type == TYPE_BYTES && kind->bare == 1;
    (void)format_in_unit(value, 1, plain ? "" : words_at(units->spellings, 0).text, per, &best);
    for (units++; units->spellings != NULL && units->size <= fabs(value); units++) {
        value_text_t text;
        if (format_in_unit(value, units->size, words_at(units->spellings, 0).text, per, &text) &&
            strlen(text.text) <= strlen(best.text))
            best = text;
    }
    return best;
}
