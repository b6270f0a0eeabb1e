/* Parses assignments into a layer. A value may be a number, a word, a range or a rule. */
#include "scenario/layer.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/words.h"
#include "scenario/expression.h"
#include "scenario/quotes.h"
#include "scenario/value.h"

/* Points `text` at a copy that the layer owns. It reuses `earlier` if that has the same text. */
static bool intern_string(layer_t *layer, const char **text, const char *earlier)
{
    if (*text == NULL)
        return true;
    const bool same = earlier != NULL && strcmp(*text, earlier) == 0;
    *text = same ? earlier : pool_copy(&layer->strings, *text);
    return *text != NULL;
}

bool layer_append(layer_t *layer, assignment_t assignment, failure_t *failure)
{
    const assignment_t last =
        layer->count > 0 ? layer->assignments[layer->count - 1] : (assignment_t){0};

    if (assignment.comment == NULL)
        assignment.comment = "";
    if (!intern_string(layer, &assignment.name, NULL) ||
        !intern_string(layer, &assignment.place.source, last.place.source) ||
        !intern_string(layer, &assignment.section.name, last.section.name) ||
        !intern_string(layer, &assignment.comment, ""))
        return fail_no_memory(failure);

    assignment_t *grown =
        array_reserve(layer->assignments, &layer->capacity, layer->count + 1, sizeof *grown);
    if (grown == NULL)
        return fail_no_memory(failure);
    layer->assignments = grown;
    layer->assignments[layer->count++] = assignment;
    return true;
}

static bool is_rule(setting_id_t id, const char *text)
{
    return (id == SETTING_CLIENTS || id == SETTING_CLIENT_THREADS || id == SETTING_LOCKS) &&
           expression_names_machine(text);
}

static bool append_name(layer_t *layer, assignment_t assignment, const char *text,
                        failure_t *failure)
{
    char *name = quotes_remove(text);
    if (name == NULL)
        return fail_no_memory(failure);
    if (*name == '\0') {
        free(name);
        return refuse_at(failure, assignment.place, "%s needs a value",
                         setting(assignment.id)->name);
    }
    assignment.name = name;
    const bool ok = (!is_rule(assignment.id, name) || rule_check(name, failure) ||
                     fail_at_place(failure, assignment.place)) &&
                    layer_append(layer, assignment, failure);
    free(name);
    return ok;
}

static bool has_unit(const char *number)
{
    return number[strspn(number, "0123456789.,+-eE ")] != '\0';
}

static bool read_range(assignment_t *assignment, const char *text, decimal_mark_t mark,
                       failure_t *failure)
{
    const setting_t *kind = setting(assignment->id);
    int length = 0;
    const char *start = quotes_skip(text, &length);
    const word_t whole = word_of(start, (size_t)length);
    const char *dots = strstr(whole.text, "..");
    value_t low;
    value_t high;

    if (dots == NULL || dots == whole.text || dots[2] == '\0' || dots[2] == '.' ||
        strstr(dots + 2, "..") != NULL)
        return fail(failure, FAILURE_INPUT,
                    "a range of %s is two values with two dots between them, not \"%.100s\"",
                    kind->name, text);
    const word_t first = word_of(whole.text, (size_t)(dots - whole.text));
    if ((kind->type == TYPE_BYTES || kind->type == TYPE_TIME) &&
        has_unit(first.text) != has_unit(dots + 2))
        return fail(failure, FAILURE_INPUT,
                    "only one end of the range \"%.100s\" of %s has a unit; give both ends one",
                    whole.text, kind->name);
    if (!value_read(kind, first.text, mark, &low, failure) ||
        !value_read(kind, dots + 2, mark, &high, failure))
        return false;

    const range_t range = {assignment->id, low.value, high.value};
    if (range.low > range.high)
        return fail(failure, FAILURE_INPUT,
                    "the range %s of %s runs backwards; put the lower end first",
                    range_format(range).text, kind->name);
    if (range.low <= 0)
        return fail(failure, FAILURE_INPUT,
                    "a range of %s must start above 0, because each doubling in it is taken as "
                    "equally likely",
                    kind->name);
    assignment->value = range_at(range, 0.5);
    assignment->range = range.low < range.high ? range : (range_t){0};
    return true;
}

/* Whether the text is two values with `joint` between them, such as 16MB-1GB with "-". */
static bool joins_two_values(const char *joint, setting_id_t id, const char *text,
                             decimal_mark_t mark)
{
    const char *at = strstr(text, joint);
    failure_t ignored;
    value_t end;

    return at != NULL &&
           value_read(setting(id), word_of(text, (size_t)(at - text)).text, mark, &end, &ignored) &&
           value_read(setting(id), at + strlen(joint), mark, &end, &ignored);
}

value_text_t assignment_format(const assignment_t *assignment)
{
    return assignment->range.high > 0 ? range_format(assignment->range)
                                      : value_format(setting(assignment->id), assignment->value);
}

bool layer_append_text(layer_t *layer, assignment_t assignment, const char *text,
                       decimal_mark_t mark, failure_t *failure)
{
    const setting_type_t type = setting(assignment.id)->type;

    if (type == TYPE_NAME || is_rule(assignment.id, text))
        return append_name(layer, assignment, text, failure);
    if (type != TYPE_BOOLEAN && type != TYPE_CHOICE &&
        (strstr(text, "..") != NULL || joins_two_values("-", assignment.id, text, mark) ||
         joins_two_values(" to ", assignment.id, text, mark)))
        return (read_range(&assignment, text, mark, failure) ||
                fail_at_place(failure, assignment.place)) &&
               layer_append(layer, assignment, failure);

    value_t value;
    if (!value_read(setting(assignment.id), text, mark, &value, failure))
        return fail_at_place(failure, assignment.place);
    assignment.value = value.value;
    assignment.read_as_off = value.read_as_off;
    return layer_append(layer, assignment, failure);
}

bool layer_add(layer_t *layer, setting_id_t id, const char *text, place_t place, failure_t *failure)
{
    /* On the command line commas make lists, so 16,128 is more likely two counts than one. */
    if (layer->origin == ORIGIN_OPTION && setting(id)->type == TYPE_INTEGER &&
        strchr(text, ',') != NULL && !is_rule(id, text)) {
        return refuse_at(failure, place,
                         "%s must be one whole number without commas, not \"%.100s\"; "
                         "--vary takes a list",
                         setting(id)->name, text);
    }
    return layer_append_text(layer, (assignment_t){.id = id, .place = place}, text,
                             mark_of_lone_value(text), failure);
}

bool layer_add_value(layer_t *layer, setting_id_t id, double value, place_t place,
                     failure_t *failure)
{
    if (!value_check(setting(id), value, failure))
        return fail_at_place(failure, place);
    return layer_append(layer, (assignment_t){.id = id, .value = value, .place = place}, failure);
}

const assignment_t *layer_find(const layer_t *layer, setting_id_t id)
{
    for (size_t i = layer->count; i > 0; i--) {
        const assignment_t *assignment = &layer->assignments[i - 1];
        if (assignment->id == id && assignment->section.kind == SECTION_NONE)
            return assignment;
    }
    return NULL;
}

void layer_free(layer_t *layer)
{
    free(layer->assignments);
    pool_free(&layer->strings);
    *layer = (layer_t){.origin = layer->origin};
}
