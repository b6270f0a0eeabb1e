/* The options of a question. They are kept as they were given, and the goal looks them up. */
#include "api/question.h"

static const setting_t of_every_goal[] = {
    FLAG_OPTION("force"),
    FLAG_OPTION("conflict_warning"),
    {0},
};

static const setting_t *find_among(const setting_t *options, const char *name)
{
    for (; options != NULL && options->name != NULL; options++)
        if (same_name(options->name, name))
            return options;
    return NULL;
}

const setting_t *option_find(walsim_goal_t goal, const char *name)
{
    const setting_t *own = goal_of(goal) != NULL ? find_among(goal_of(goal)->options, name) : NULL;

    return own != NULL ? own : find_among(of_every_goal, name);
}

bool question_add_option(question_t *question, const setting_t *kind, const char *text,
                         failure_t *failure)
{
    const dashed_t name = dashed(kind->name);
    given_option_t given = {.kind = kind, .settings_before = question->settings.count};
    setting_t in_messages = *kind;

    in_messages.name = name.text;
    if (kind->type != TYPE_NAME && !value_parse(&in_messages, text, &given.value, failure))
        return false;

    given_option_t *options =
        realloc(question->options, (question->option_count + 1) * sizeof *options);
    if (options == NULL)
        return fail_no_memory(failure);
    question->options = options;
    given.text = pool_copy(&question->strings,
                           kind->type == TYPE_CHOICE ? value_format(kind, given.value).text : text);
    if (given.text == NULL)
        return fail_no_memory(failure);
    options[question->option_count++] = given;
    return true;
}

static const given_option_t *last_use(const question_t *question, const char *name)
{
    for (size_t i = question->option_count; i-- > 0;)
        if (same_name(question->options[i].kind->name, name))
            return &question->options[i];
    return NULL;
}

const char *question_option(const question_t *question, const char *name)
{
    const given_option_t *given = last_use(question, name);

    return given != NULL ? given->text : NULL;
}

double question_value(const question_t *question, const char *name, double otherwise)
{
    const given_option_t *given = last_use(question, name);

    return given != NULL ? given->value : otherwise;
}

bool question_needs(const question_t *question, const char *name, failure_t *failure)
{
    return last_use(question, name) != NULL ||
           fail(failure, FAILURE_INPUT, "%s needs the option %s", goal_of(question->goal)->name,
                name);
}
