/* Values as postgresql.conf spells them, read into base units. */
#include "scenario/value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "base/words.h"
#include "scenario/quotes.h"
#include "scenario/units.h"

enum {
    LONGEST_VALUE = 100
};

/* Fails with "must be a, b or c", and suggests the choice nearest to `word`. */
static bool fail_not_among(const setting_t *kind, const char *what, const char *list,
                           const char *word, failure_t *failure)
{
    const word_t nearest = words_nearest(list, word);
    return fail(failure, FAILURE_INPUT, "%s%s must be %s, not \"%s\"%s", what, kind->name,
                words_phrase(list).text, word,
                did_you_mean(*nearest.text != '\0' ? nearest.text : NULL).text);
}

/* Stores in `size` how many base units the unit `text` stands for. */
static bool read_unit(const setting_t *kind, const char *text, double *size, failure_t *failure)
{
    *size = 1;
    if (*text == '\0') {
        *size = kind->bare > 0 ? kind->bare : 1;
        return true;
    }
    if (kind->type == TYPE_REAL && strcmp(text, "%") == 0 &&
        (kind->unit == NULL || strcmp(kind->unit, "%") == 0)) {
        *size = 0.01;
        return true;
    }
    if (kind->unit != NULL && same_name(text, kind->unit))
        return true;

    size_t length = strlen(text);
    if (kind->type == TYPE_RATE && length > 2 && same_name(text + length - 2, "/s"))
        length -= 2;
    const word_t name = word_of(text, length);
    for (const unit_t *unit = units_of(kind); unit->spellings != NULL; unit++) {
        *size = unit->size;
        if (words_find(unit->spellings, name.text) >= 0)
            return true;
    }
    if (unit_names(kind) == NULL)
        return fail(failure, FAILURE_INPUT, "%s must be a plain number, but \"%s\" follows it",
                    kind->name, text);
    return fail_not_among(kind, "the unit of ", unit_names(kind), text, failure);
}

bool value_check(const setting_t *kind, double value, failure_t *failure)
{
    if (kind->type == TYPE_NAME)
        return fail(failure, FAILURE_INPUT, "%s must be a name, not a number", kind->name);
    if (kind->type == TYPE_BOOLEAN || kind->type == TYPE_CHOICE) {
        const char *words = kind->type == TYPE_CHOICE ? kind->choices : "off on";
        if (kind->type == TYPE_BOOLEAN && value >= 2 && value < 100 &&
            *words_at(kind->also_on, (int)value - 2).text != '\0')
            return true;
        if (value >= 0 && value < 100 && value == floor(value) &&
            *words_at(words, (int)value).text != '\0')
            return true;
        return fail(failure, FAILURE_INPUT, "%s must be %s", kind->name, words_phrase(words).text);
    }
    if (kind->minus_one_derives && value == -1)
        return true;
    if (!(value >= kind->min && value <= kind->max))
        return fail(failure, FAILURE_INPUT, "%s must be %sfrom %s to %s, not %s", kind->name,
                    kind->minus_one_derives ? "-1, or " : "", value_format(kind, kind->min).text,
                    value_format(kind, kind->max).text, value_format(kind, value).text);
    if (kind->type == TYPE_INTEGER && value != floor(value))
        return fail(failure, FAILURE_INPUT, "%s must be a whole number, not %s", kind->name,
                    value_format(kind, value).text);
    return true;
}

static bool counts_whole_bytes(const setting_t *kind)
{
    return kind->type == TYPE_BYTES && kind->prior == 0;
}

/* Converts one interpretation of a number to base units, and checks it. */
static bool read_amount(const setting_t *kind, double number, const char *unit, double *value,
                        failure_t *failure)
{
    double size = 1;
    if (!read_unit(kind, unit, &size, failure))
        return false;
    if (*unit == '\0' && kind->minus_one_derives && number == -1)
        size = 1;
    if (*unit == '\0' && kind->type == TYPE_TIME && kind->bare == 0 && number != 0)
        return fail(failure, FAILURE_INPUT, "%s needs a unit: %s", kind->name,
                    words_phrase(unit_names(kind)).text);

    *value = size < 1 ? number / round(1 / size) : number * size;
    if (counts_whole_bytes(kind) && size == 1 && *value != floor(*value))
        return fail(failure, FAILURE_INPUT, "%s must be a whole number of bytes", kind->name);
    if (counts_whole_bytes(kind) && *value > 0)
        *value = round(*value);
    if (value_check(kind, *value, failure))
        return true;
    if (*unit == '\0' && kind->bare > 1) {
        const failure_t cause = *failure;
        (void)fail(failure, cause.kind, "%s (a number without a unit counts in steps of %s)",
                   cause.message, value_format(kind, kind->bare).text);
    }
    return false;
}

/* Guesses the decimal mark when both readings of 1,543 or 1.543 are valid for the setting. */
static decimal_mark_t likely_mark(const setting_t *kind, const char *text, const char *unit)
{
    const bool whole = kind->type == TYPE_INTEGER || (counts_whole_bytes(kind) && *unit == '\0');
    const bool has_comma = strchr(text, ',') != NULL;
    /* Nobody writes 1,000 for a count of one, and 1.543 is a fraction in postgresql.conf. */
    return whole == has_comma ? MARK_POINT : MARK_UNKNOWN;
}

static bool read_number(const setting_t *kind, const char *text, decimal_mark_t mark, double *value,
                        failure_t *failure)
{
    numeral_t numeral;
    if (!numeral_scan(text, &numeral))
        return fail(failure, FAILURE_INPUT, "%s must be a number, not \"%s\"", kind->name, text);

    /* If the decimal mark is a point, never read 2.500 as thousands just to make it valid. */
    if (mark == MARK_POINT && numeral.readable[MARK_POINT] && strchr(text, ',') == NULL)
        numeral.readable[MARK_COMMA] = false;

    double amount[MARK_UNKNOWN] = {0, 0};
    bool valid[MARK_UNKNOWN];
    /* Try the point last, so that its error message is the one that remains. */
    for (int m = MARK_COMMA; m >= MARK_POINT; m--)
        valid[m] = numeral.readable[m] &&
                   read_amount(kind, numeral.value[m], numeral.rest, &amount[m], failure);

    if (valid[MARK_POINT] != valid[MARK_COMMA] || amount[MARK_POINT] == amount[MARK_COMMA])
        mark = valid[MARK_POINT] ? MARK_POINT : MARK_COMMA;
    if (!valid[MARK_POINT] && !valid[MARK_COMMA])
        return false;
    if (mark == MARK_UNKNOWN)
        mark = likely_mark(kind, text, numeral.rest);
    if (mark == MARK_UNKNOWN)
        return fail(failure, FAILURE_INPUT,
                    "%s is ambiguous: the %s in \"%s\" may separate thousands or decimals; "
                    "write %s or %s",
                    kind->name, strchr(text, ',') != NULL ? "comma" : "point", text,
                    value_format(kind, amount[MARK_POINT]).text,
                    value_format(kind, amount[MARK_COMMA]).text);
    *value = amount[mark];
    return true;
}

/* As in PostgreSQL, an unambiguous prefix of a word is accepted. */
static bool abbreviates(const char *text, const char *list)
{
    for (int i = 0; *words_at(list, i).text != '\0'; i++)
        if (strncasecmp(text, words_at(list, i).text, strlen(text)) == 0)
            return true;
    return false;
}

static bool read_boolean(const setting_t *kind, const char *text, value_t *value,
                         failure_t *failure)
{
    const bool on = abbreviates(text, "on true yes 1") || words_find(kind->also_on, text) >= 0;
    value->read_as_off = words_find(kind->also_off, text) >= 0;
    const bool off = abbreviates(text, "off false no 0") || value->read_as_off;
    value->value = on + (words_find(kind->also_on, text) + 1);
    if (on != off)
        return true;

    phrase_t valid;
    (void)snprintf(valid.text, sizeof valid.text, "on off %s %s",
                   kind->also_on != NULL ? kind->also_on : "",
                   kind->also_off != NULL ? kind->also_off : "");
    return fail_not_among(kind, "", valid.text, text, failure);
}

bool value_read(const setting_t *kind, const char *text, decimal_mark_t mark, value_t *value,
                failure_t *failure)
{
    int length = 0;
    text = quotes_skip(text, &length);
    for (; length > 0 && *text == ' '; length--)
        text++;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    if (length == 0)
        return fail(failure, FAILURE_INPUT, "%s needs a value", kind->name);
    if (length > LONGEST_VALUE)
        return fail(failure, FAILURE_INPUT, "the value of %s is too long", kind->name);
    char bare[LONGEST_VALUE + 1] = "";
    memcpy(bare, text, (size_t)length);

    *value = (value_t){0};
    if (kind->type == TYPE_BOOLEAN)
        return read_boolean(kind, bare, value, failure);
    if (kind->type != TYPE_CHOICE)
        return read_number(kind, bare, mark, &value->value, failure);
    value->value = words_find(kind->choices, bare);
    return value->value >= 0 || fail_not_among(kind, "", kind->choices, bare, failure);
}

decimal_mark_t mark_of_lone_value(const char *text)
{
    return strchr(text, ',') == NULL ? MARK_POINT : MARK_UNKNOWN;
}

bool value_parse(const setting_t *kind, const char *text, double *value, failure_t *failure)
{
    value_t read = {0};
    if (!value_read(kind, text, mark_of_lone_value(text), &read, failure))
        return false;
    *value = read.value;
    return true;
}
