/*
 * One recursive-descent parser both checks and evaluates expressions. Each is evaluated only once
 * per simulation, so there is no need to compile it.
 */
#include "scenario/expression.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/spelling.h"
#include "scenario/statement.h"

enum {
    DEEPEST_NESTING = 32
};

typedef struct {
    const char *at;
    const double *values; /* NULL while only checking */
    bool *uses;           /* NULL while evaluating */
    int depth;
    int open_calls; /* inside a call, a comma separates arguments and is not a decimal mark */
    failure_t *failure;
} parser_t;

typedef struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} operation_t;

static const operation_t functions[] = {
    {"min", NULL, fmin},    {"max", NULL, fmax},  {"ceil", ceil, NULL},
    {"floor", floor, NULL}, {"log2", log2, NULL}, {"sqrt", sqrt, NULL},
};

static bool parse_sum(parser_t *parser, double *value);

static bool fail_expecting(const parser_t *parser, const char *what)
{
    if (*parser->at == '\0')
        return fail(parser->failure, FAILURE_INPUT, "expected %s at the end of the line", what);
    return fail(parser->failure, FAILURE_INPUT, "expected %s at \"%.40s\"", what, parser->at);
}

static word_t take_token(parser_t *parser, size_t length)
{
    const word_t token = word_of(parser->at, length);
    parser->at += length + strspn(parser->at + length, " ");
    return token;
}

/* Parses a number, with its exponent and unit if they follow without a space. */
static bool parse_number(parser_t *parser, double *value)
{
    const char *text = parser->at;
    size_t length = 0;
    for (;;) {
        length += strspn(text + length, NAME_CHARACTERS ".%");
        const bool sign = (text[length] == '-' || text[length] == '+') &&
                          (text[length - 1] == 'e' || text[length - 1] == 'E');
        const bool comma = text[length] == ',' && parser->open_calls == 0;
        if ((!sign && !comma) || strspn(text + length + 1, DIGITS) == 0)
            break;
        length++;
    }
    if (length >= sizeof(word_t))
        return fail_expecting(parser, "a shorter number");

    const bool is_size = strchr(LETTERS, text[length - 1]) != NULL;
    const setting_t kind = {.name = is_size ? "a size" : "the number",
                            .type = is_size ? TYPE_BYTES : TYPE_REAL,
                            .max = DBL_MAX};
    return value_parse(&kind, take_token(parser, length).text, value, parser->failure);
}

static bool parse_call(parser_t *parser, const char *name, double *value)
{
    const operation_t *function = NULL;
    nearest_t nearest = {.word = name};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        nearest_offer(&nearest, functions[i].name);
        if (same_name(name, functions[i].name))
            function = &functions[i];
    }
    if (function == NULL)
        return fail(parser->failure, FAILURE_INPUT, "unknown function \"%s\"%s", name,
                    did_you_mean(nearest.best).text);

    double first = 0;
    double second = 0;
    parser->open_calls++;
    if (!parse_sum(parser, &first))
        return false;
    if (function->of_two != NULL && !take_symbol(&parser->at, ','))
        return fail_expecting(parser, "a comma and a second argument");
    if (function->of_two != NULL && !parse_sum(parser, &second))
        return false;
    parser->open_calls--;
    *value = function->of_two != NULL ? function->of_two(first, second) : function->of_one(first);
    if (isnan(first) || isnan(second))
        *value = NAN; /* fmin and fmax would hide it */
    return take_symbol(&parser->at, ')') || fail_expecting(parser, "\")\"");
}

static bool parse_name(parser_t *parser, double *value)
{
    const word_t name = take_token(parser, strspn(parser->at, NAME_CHARACTERS));
    if (take_symbol(&parser->at, '('))
        return parse_call(parser, name.text, value);

    if (same_name(name.text, "cpus") || same_name(name.text, "cores")) {
        const double *values = parser->values;

        *value = values != NULL ? values[SETTING_SOCKETS] * values[SETTING_CORES_PER_SOCKET] : 1;
        if (values != NULL && same_name(name.text, "cpus"))
            *value *= values[SETTING_THREADS_PER_CORE];
        return true;
    }

    setting_id_t id;
    if (!setting_lookup(name.text, &id, parser->failure))
        return false;
    if (setting(id)->type == TYPE_NAME || setting(id)->type == TYPE_CHOICE)
        return fail(parser->failure, FAILURE_INPUT, "%s is not a number", setting(id)->name);
    if (parser->uses != NULL)
        parser->uses[id] = true;
    *value = parser->values != NULL ? parser->values[id] : 1;
    if (setting(id)->type == TYPE_BOOLEAN)
        *value = *value != 0;
    return true;
}

static bool parse_operand(parser_t *parser, double *value)
{
    if (strspn(parser->at, DIGITS ".") > 0)
        return parse_number(parser, value);
    if (strspn(parser->at, LETTERS) > 0)
        return parse_name(parser, value);
    if (!take_symbol(&parser->at, '('))
        return fail_expecting(parser, "a number, a setting or \"(\"");
    return parse_sum(parser, value) &&
           (take_symbol(&parser->at, ')') || fail_expecting(parser, "\")\""));
}

static bool parse_signed(parser_t *parser, double *value)
{
    const bool negative = take_symbol(&parser->at, '-');
    if (!parse_operand(parser, value))
        return false;
    if (negative)
        *value = -*value;
    return true;
}

static bool parse_product(parser_t *parser, double *value)
{
    if (!parse_signed(parser, value))
        return false;
    for (;;) {
        const bool times = take_symbol(&parser->at, '*');
        double factor = 1;
        if (!times && !take_symbol(&parser->at, '/'))
            return true;
        if (!parse_signed(parser, &factor))
            return false;
        if (times)
            *value *= factor;
        else
            *value = factor != 0 ? *value / factor : NAN;
    }
}

static bool parse_sum(parser_t *parser, double *value)
{
    if (++parser->depth > DEEPEST_NESTING)
        return fail(parser->failure, FAILURE_INPUT, "parentheses nest more than %d deep",
                    DEEPEST_NESTING);
    if (!parse_product(parser, value))
        return false;
    for (;;) {
        const bool plus = take_symbol(&parser->at, '+');
        double term = 0;
        if (!plus && !take_symbol(&parser->at, '-'))
            break;
        if (!parse_product(parser, &term))
            return false;
        *value += plus ? term : -term;
    }
    parser->depth--;
    return true;
}

bool expression_take(const char **text, bool uses[SETTING_COUNT], failure_t *failure)
{
    parser_t parser = {.at = *text, .failure = failure};
    parser.uses = uses;
    double value = 0;
    if (!parse_sum(&parser, &value))
        return false;
    *text = parser.at;
    return true;
}

double expression_value(const char *text, const double values[SETTING_COUNT])
{
    failure_t failure;
    parser_t parser = {.at = text, .values = values, .failure = &failure};
    double value = 0;
    return parse_sum(&parser, &value) ? value : NAN;
}

bool expression_names_machine(const char *text)
{
    while (*text != '\0') {
        const size_t length = strspn(text, LETTERS "_");

        if (length > 0 && words_find("cpus cores sockets", word_of(text, length).text) >= 0)
            return true;
        text += length + (length == 0);
    }
    return false;
}

bool rule_check(const char *text, failure_t *failure)
{
    bool uses[SETTING_COUNT] = {false};

    text += strspn(text, " ");
    if (!expression_take(&text, uses, failure))
        return false;
    if (*text != '\0')
        return fail(failure, FAILURE_INPUT, "expected an operator or the end at \"%.40s\"", text);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (uses[id] && id != SETTING_SOCKETS)
            return fail(failure, FAILURE_INPUT,
                        "a rule may use cpus, cores and sockets, but not %s", setting(id)->name);
    return true;
}

bool rule_apply(const char *text, setting_id_t id, const double values[SETTING_COUNT],
                double *count, failure_t *failure)
{
    const double value = expression_value(text + strspn(text, " "), values);

    *count = fmax(1, floor(value + 1e-9));
    return (value > 0 && *count <= setting(id)->max) ||
           fail(failure, FAILURE_INPUT,
                "\"%.100s\" gives %g for %.0f cores, and %s must be from 1 to %.0f", text, value,
                values[SETTING_SOCKETS] * values[SETTING_CORES_PER_SOCKET], setting(id)->name,
                setting(id)->max);
}
