/* Parses the list of values of --vary. A range in it expands by doubling. */
#include "scenario/variation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* `--vary machine=2..64` doubles a count of vCPUs. */
static const setting_t vcpu_count = {
    .name = "a count of vCPUs", .type = TYPE_INTEGER, .min = 1, .max = SCENARIO_MAX_CPUS};

static char *trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && isblank((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

/* Finds the two dots of a range, or returns NULL. A path such as ../big.machine is not a range. */
static char *find_range(setting_id_t id, char *item)
{
    char *dots = strstr(item, "..");
    if (dots == NULL || setting(id)->type != TYPE_NAME)
        return dots;
    const bool counts = isdigit((unsigned char)*item) && item[strspn(item, "0123456789.")] == '\0';
    return id == SETTING_MACHINE && counts ? dots : NULL;
}

static bool add_value(variation_t *variation, place_t place, double value, failure_t *failure)
{
    if (variation->id == SETTING_MACHINE)
        return layer_add(&variation->values, variation->id, value_format(&vcpu_count, value).text,
                         place, failure);
    return layer_add_value(&variation->values, variation->id, value, place, failure);
}

/* Doubles from `first`, and ends with `last` even if that is less than a doubling away. */
static bool add_range(variation_t *variation, place_t place, const char *first, const char *last,
                      failure_t *failure)
{
    const setting_t *kind = variation->id == SETTING_MACHINE ? &vcpu_count : setting(variation->id);
    double value = 0;
    double end = 0;

    if (kind->type == TYPE_BOOLEAN || kind->type == TYPE_CHOICE)
        return fail(failure, FAILURE_INPUT,
                    "%s: %s is not a number, so list its values with commas", place.source,
                    kind->name);
    if (!value_parse(kind, first, &value, failure) || !value_parse(kind, last, &end, failure))
        return fail_at_place(failure, place);
    if (value > end)
        return fail(failure, FAILURE_INPUT, "%s: %s=%s..%s runs backwards; did you mean %s..%s?",
                    place.source, kind->name, first, last, last, first);
    if (value < 0 || (value == 0 && kind->type != TYPE_INTEGER))
        return fail(failure, FAILURE_INPUT,
                    "%s: a range doubles, so %s cannot start at %s; put that before the range, "
                    "with a comma",
                    place.source, kind->name, first);

    while (value < end) {
        if (!add_value(variation, place, value, failure))
            return false;
        value = value == 0 ? 1 : 2 * value;
    }
    return add_value(variation, place, end, failure);
}

/* As strsep, but a comma inside parentheses belongs to its item. */
static char *take_item(char **items)
{
    char *item = *items;
    char *end = item;

    for (int depth = 0; *end != '\0' && (*end != ',' || depth > 0); end++)
        depth += (*end == '(') - (*end == ')');
    *items = *end == ',' ? end + 1 : NULL;
    *end = '\0';
    return item;
}

static bool add_items(variation_t *variation, place_t place, char *items, failure_t *failure)
{
    while (items != NULL) {
        char *item = trim(take_item(&items));
        if (*item == '\0')
            return fail(failure, FAILURE_INPUT, "%s: a value of %s is missing", place.source,
                        setting(variation->id)->name);

        char *dots = find_range(variation->id, item);
        if (dots != NULL)
            *dots = '\0';
        if (!(dots != NULL ? add_range(variation, place, trim(item), trim(dots + 2), failure)
                           : layer_add(&variation->values, variation->id, item, place, failure)))
            return false;
    }
    return true;
}

bool variation_read(const char *option, const char *name, const char *values,
                    variation_t *variation, failure_t *failure)
{
    const place_t place = {option, 0};

    *variation = (variation_t){.values = {.origin = ORIGIN_OPTION}};
    if (!setting_lookup(name, &variation->id, failure))
        return fail_at_place(failure, place);

    char *copy = strdup(values);
    const bool read =
        copy != NULL ? add_items(variation, place, copy, failure) : fail_no_memory(failure);
    free(copy);
    if (!read)
        layer_free(&variation->values);
    return read;
}
