/*
 * getopt_long would not do: a setting has aliases and is spelled with - or _, an abbreviation that
 * works today would break when a setting is added, and a slip should get the nearest name.
 */
#include "cli/arguments.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/spelling.h"
#include "base/words.h"
#include "cli/options.h"
#include "cli/secrets.h"

enum {
    FIRST_ARGUMENT = 2, /* after "walsim COMMAND" */
    NAME_SIZE = 128,
};

/* An option as it was typed. */
typedef struct {
    char name[NAME_SIZE]; /* without dashes */
    const char *attached; /* the value in --name=value or -nvalue, or NULL */
    int *position;        /* in argv; moves on when the next word is taken as the value */
} typed_t;

static const option_t *option_of_letter(const command_t *command, char letter)
{
    for (const option_t *option = command->options; option && option->name; option++)
        if (option->letter == letter)
            return option;
    return NULL;
}

bool asks_for_help(const command_t *command, int argc, char *const *argv)
{
    for (int i = FIRST_ARGUMENT; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--help") == 0 ||
            (strcmp(argv[i], "-h") == 0 && option_of_letter(command, 'h') == NULL))
            return true;
    return false;
}

/* NULL on failure. */
static const char *take_value(const call_t *call, const typed_t *typed, failure_t *failure)
{
    const char *value = typed->attached;
    const int next = *typed->position + 1;

    if (value == NULL && next < call->argc && strncmp(call->argv[next], "--", 2) != 0) {
        value = call->argv[next];
        *typed->position = next;
    }
    if (value == NULL)
        fail(failure, FAILURE_INPUT, "--%s needs a value", typed->name);
    return value;
}

/* Replaces a word by the choice that it means, so that commands can compare it with strcmp. */
static bool settle_choice(call_t *call, const char *what, const char *choices, const char **word,
                          failure_t *failure)
{
    if (choices == NULL)
        return true;

    const int index = words_find(choices, *word);
    if (index < 0) {
        const word_t nearest = words_nearest(choices, *word);

        return fail(failure, FAILURE_INPUT, "%s must be %s, not \"%s\"%s", what,
                    words_phrase(choices).text, *word,
                    did_you_mean(*nearest.text != '\0' ? nearest.text : NULL).text);
    }
    *word = pool_copy(&call->strings, words_at(choices, index).text);
    return *word != NULL || fail_no_memory(failure);
}

static bool take_option(call_t *call, const option_t *option, bool own, const typed_t *typed,
                        failure_t *failure)
{
    if (option->argument == NULL && typed->attached != NULL)
        return fail(failure, FAILURE_INPUT, "--%s takes no value", option->name);
    const char *value = option->argument != NULL ? take_value(call, typed, failure) : "on";
    if (value != NULL && word_may_hold_password(value) &&
        words_find("dbname define set", option->name) < 0)
        return refuse_password(*typed->position, failure);
    if (value == NULL ||
        !settle_choice(call, dashed(option->name).text, option->choices, &value, failure))
        return false;
    call->given[call->given_count++] = (given_t){option->name, value, own};
    for (int next = *typed->position + 1;
         option->takes_pairs && next < call->argc && *call->argv[next] != '-' &&
         strchr(call->argv[next], '=') != NULL;
         next++) {
        call->given[call->given_count++] = (given_t){option->name, call->argv[next], own};
        *typed->position = next;
    }
    return true;
}

/* The name of the setting that `name` may be a misspelling of, or NULL. */
static const char *nearest_setting(const walsim_table_t *settings, const char *name)
{
    nearest_t nearest = {.word = name};
    const char *meant = NULL;

    for (size_t row = 0; row < walsim_rows(settings); row++) {
        const nearest_t before = nearest;
        const word_t alias = words_nearest(text_at(settings, row, "aliases"), name);

        nearest_offer(&nearest, text_at(settings, row, "name"));
        nearest_offer(&nearest, alias.text);
        if (nearest.best != NULL && (before.best == NULL || nearest.distance < before.distance))
            meant = nearest.best = text_at(settings, row, "name");
    }
    return meant;
}

static bool fail_unknown(const call_t *call, const char *name, failure_t *failure)
{
    const command_t *command = call->command;
    nearest_t nearest = {.word = name};

    for (const option_t *option = command->options; option && option->name; option++)
        nearest_offer(&nearest, option->name);
    for (const common_option_t *common = common_options; common->bit != 0; common++)
        if (takes_option(command, common))
            nearest_offer(&nearest, common->option.name);
    nearest_offer(&nearest, "help");
    const char *near_setting =
        command->takes & TAKES_SETTINGS ? nearest_setting(call->settings, name) : NULL;
    if (near_setting != NULL)
        nearest_offer(&nearest, near_setting);

    if (nearest.best == NULL)
        return fail(failure, FAILURE_INPUT, "unknown option --%s; see walsim %s --help", name,
                    command->name);
    /* A setting is named in both ways, as its other spelling is the one that lists show. */
    if (nearest.best == near_setting && strchr(near_setting, '_') != NULL)
        return fail(failure, FAILURE_INPUT, "unknown option --%s; did you mean \"%s\" (%s)?", name,
                    dashed(near_setting).text, near_setting);
    return fail(failure, FAILURE_INPUT, "unknown option --%s%s", name,
                did_you_mean(dashed(nearest.best).text).text);
}

static bool fail_not_taken(const command_t *command, const char *name, failure_t *failure)
{
    return fail(failure, FAILURE_INPUT, "%s does not take --%s; see walsim %s --help",
                command->name, name, same_name(name, "vary") ? "sweep" : command->name);
}

static bool parse_named(call_t *call, const typed_t *typed, failure_t *failure)
{
    const command_t *command = call->command;
    const option_t *own = own_option(command, typed->name);

    if (own != NULL)
        return take_option(call, own, true, typed, failure);
    for (const common_option_t *common = common_options; common->bit != 0; common++) {
        if (!same_name(common->option.name, typed->name))
            continue;
        if (!takes_option(command, common))
            return fail_not_taken(command, typed->name, failure);
        return take_option(call, &common->option, false, typed, failure);
    }
    if (find_setting(call->settings, typed->name) == walsim_rows(call->settings))
        return fail_unknown(call, typed->name, failure);
    if ((command->takes & TAKES_SETTINGS) == 0)
        return fail_not_taken(command, typed->name, failure);

    const option_t as_typed = {.name = pool_copy(&call->strings, typed->name), .argument = ""};
    return as_typed.name != NULL ? take_option(call, &as_typed, false, typed, failure)
                                 : fail_no_memory(failure);
}

static bool parse_option(call_t *call, int *position, failure_t *failure)
{
    const char *word = call->argv[*position];
    typed_t typed = {0};

    typed.position = position;
    if (word[1] == '-') {
        const char *equals = strchr(word, '=');
        snprintf(typed.name, sizeof typed.name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
        typed.attached = equals != NULL ? equals + 1 : NULL;
        if (strchr(typed.name, ':') != NULL && word_may_hold_password(word))
            return refuse_password(*position, failure);
        return parse_named(call, &typed, failure);
    }

    const option_t *own = option_of_letter(call->command, word[1]);
    if (own == NULL && word_may_hold_password(word))
        return refuse_password(*position, failure);
    if (own == NULL)
        return fail(failure, FAILURE_INPUT, "unknown option %s; see walsim %s --help", word,
                    call->command->name);
    snprintf(typed.name, sizeof typed.name, "%s", own->name);
    typed.attached = word[2] != '\0' ? word + 2 : NULL;
    return take_option(call, own, true, &typed, failure);
}

/* As in psql, the database needs no -d. Where an operand can be a file, only a connection string
 * does not. */
static bool names_database(const call_t *call, const char *word)
{
    return own_option(call->command, "dbname") != NULL && call_option(call, "dbname") == NULL &&
           (call->command->max_operands == 0 || word_may_hold_password(word) ||
            ((strchr(word, '=') != NULL || strstr(word, "://") != NULL) &&
             access(word, F_OK) != 0));
}

static bool add_operand(call_t *call, int position, failure_t *failure)
{
    const command_t *command = call->command;
    const char *word = call->argv[position];

    if (words_find("--password -W", call->argv[position - 1]) >= 0 && strchr(word, '=') == NULL &&
        strstr(word, "://") == NULL && access(word, F_OK) != 0)
        return fail(failure, FAILURE_INPUT,
                    "--password takes no value, and asks for it; a database's name goes after -d");
    if (names_database(call, word)) {
        call->given[call->given_count++] = (given_t){"dbname", word, true};
        return true;
    }
    if (word_may_hold_password(word))
        return refuse_password(position, failure);
    if (call->operand_count == command->max_operands)
        return fail(failure, FAILURE_INPUT, "unexpected argument \"%s\"; usage: walsim %s %s%s",
                    word, command->name, command->usage,
                    (command->takes & TAKES_SETTINGS) != 0
                        ? ". A fit or another file of settings goes after --scenario"
                        : "");
    if (call->operand_count == 0 &&
        !settle_choice(call, "the argument", command->operand_choices, &word, failure))
        return false;
    call->operands[call->operand_count++] = word;
    return true;
}

static bool check_complete(const call_t *call, failure_t *failure)
{
    const command_t *command = call->command;

    if (call->operand_count < command->min_operands)
        return fail(failure, FAILURE_INPUT, "an argument is missing; usage: walsim %s %s",
                    command->name, command->usage);
    for (const option_t *option = command->options; option && option->name; option++)
        if (option->required && call_option(call, option->name) == NULL)
            return fail(failure, FAILURE_INPUT, "%s needs --%s %s", command->name, option->name,
                        option->argument);
    return true;
}

bool arguments_parse(call_t *call, failure_t *failure)
{
    bool options_ended = false;

    /* No list can be longer than the command line. */
    call->operands = calloc((size_t)call->argc, sizeof *call->operands);
    call->given = calloc((size_t)call->argc, sizeof *call->given);
    if (call->operands == NULL || call->given == NULL)
        return fail_no_memory(failure);

    for (int i = FIRST_ARGUMENT; i < call->argc; i++) {
        const char *word = call->argv[i];
        const bool is_option = !options_ended && word[0] == '-' && word[1] != '\0';
        if (is_option && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!(is_option ? parse_option(call, &i, failure) : add_operand(call, i, failure)))
            return false;
    }
    return check_complete(call, failure);
}

void arguments_free(call_t *call)
{
    pool_free(&call->strings);
    free(call->given);
    free(call->operands);
}
