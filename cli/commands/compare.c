#include <glib.h>
#include <string.h>

#include "base/words.h"
#include "cli/command.h"
#include "render/answer.h"

/* Where the pair after this one begins, with its comma or space; or the end. */
static size_t pair_length(const char *pairs)
{
    const char *equals = strchr(pairs, '=');
    const char *next = equals != NULL ? strchr(equals + 1, '=') : NULL;

    if (next == NULL)
        return strlen(pairs);
    while (strchr(NAME_CHARACTERS "-", next[-1]) != NULL)
        next--;
    return strchr(", ", next[-1]) != NULL ? (size_t)(next - 1 - pairs) : strlen(pairs);
}

static bool take_side(call_t *call, const given_t *given, failure_t *failure)
{
    const char *pairs = given->value;

    do {
        const size_t length = pair_length(pairs);
        g_autofree char *pair = g_strndup(pairs, length);

        if (strchr(pair, '=') == NULL)
            return fail(failure, FAILURE_INPUT,
                        "--%s needs a setting and its value, such as locks=64, not \"%s\"",
                        given->name, pair);
        g_strchomp(pair);
        if (g_str_has_suffix(pair, ","))
            pair[strlen(pair) - 1] = '\0';
        if (!call_list(call, &(given_t){given->name, pair, true},
                       strcmp(given->name, "base") == 0 ? walsim_base : walsim_patch, failure))
            return false;
        pairs += length + strspn(pairs + length, ", ");
    } while (*pairs != '\0');
    return true;
}

static bool compare_builds(call_t *call, failure_t *failure)
{
    if (!call_flag(call, "base") && !call_flag(call, "patch"))
        return fail(failure, FAILURE_INPUT,
                    "compare needs --patch NAME=VALUE, such as --patch locks=64");
    for (const given_t *given = call->given; given < call->given + call->given_count; given++)
        if (given->own && !take_side(call, given, failure))
            return false;
    if (!call_ask(call, call->question, stdout, failure))
        return false;
    return call_is_for_people(call) ? print_comparisons(&call->out, call->answer, failure)
                                    : print_table(&call->out, &call->answer->table, failure);
}

static const option_t options[] = {
    {.name = "base",
     .argument = "NAME=VALUE",
     .help = "A setting of the base alone. Repeatable",
     .takes_pairs = true},
    {.name = "patch",
     .argument = "NAME=VALUE",
     .help = "A setting of the patch alone. Repeatable",
     .takes_pairs = true},
    {0},
};

const command_t compare_command = {
    .name = "compare",
    .summary = "Simulate a patch against its base, on the same work",
    .usage = "[--base NAME=VALUE...] --patch NAME=VALUE... [OPTION]...",
    .description = "Prints one row for each combination of --vary: both throughputs, the gain, and "
                   "the range in which a real server should fall nine times in ten. Other options "
                   "hold for both sides. What a side sets beats them, and --vary too.",
    .examples =
        "walsim compare --patch locks=64 attempts=2 --workload bulk-rows --vary clients=16,200\n"
        "walsim compare --base huge_pages=off --patch huge_pages=on --vary machine=8,32",
    .options = options,
    .goal = WALSIM_COMPARE,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .run = compare_builds,
};
