#include <glib.h>
#include <string.h>

#include "cli/command.h"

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

static bool compare(call_t *call, failure_t *failure)
{
    for (const given_t *given = call->given; given < call->given + call->given_count; given++)
        if (given->own && !take_side(call, given, failure))
            return false;
    return call_stream(call, failure) && call_ask(call, failure) &&
           call_print(call, print_comparisons, failure);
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
    .job = JOB_ANSWER,
    .summary = "Simulate a patch against its base, on the same work",
    .usage = "[--base NAME=VALUE...] --patch NAME=VALUE... [OPTION]...",
    .description = "Prints the throughput of both sides, the gain of the patch, and the range in "
                   "which a real server's gain should lie nine times in ten. With --vary there is "
                   "one row for each combination. All other options hold for both sides, and what "
                   "a side sets for itself wins over them.",
    .examples =
        "walsim compare --patch locks=64 attempts=2 --workload bulk-rows --vary clients=16,200\n"
        "walsim compare --base huge_pages=off --patch huge_pages=on --vary machine=8,32",
    .options = options,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_VERBOSE,
    .goal = WALSIM_COMPARE,
    .keeps = "base patch",
    .run = compare,
};
