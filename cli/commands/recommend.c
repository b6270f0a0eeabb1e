#include "cli/command.h"
#include "render/answer.h"

static bool find_best_count(call_t *call, failure_t *failure)
{
    call->question->all = call_flag(call, "all");
    for (const given_t *given = call->given; given < call->given + call->given_count; given++)
        if (same_name(given->name, "search") && !call_list(call, given, walsim_search, failure))
            return false;
    if (!call_ask(call, call->question, stdout, failure))
        return false;
    return call_is_for_people(call) ? print_recommendations(&call->out, call->answer, failure)
                                    : print_table(&call->out, &call->answer->table, failure);
}

static const option_t options[] = {
    {.name = "all", .help = "Print every candidate, not only the recommended one"},
    {.name = "search",
     .argument = "NAME=A,B,C",
     .help = "Choose among these values of locks, attempts or wal_buffers. Repeatable"},
    {0},
};

const command_t recommend_command = {
    .name = "recommend",
    .summary = "Find the best number of WAL insertion locks",
    .usage = "[OPTION]...",
    .description =
        "Simulates 1, 2, 4 ... 128 locks, and prints for each the throughput, its gain "
        "over the stock 8 and the main waits, then one sentence of advice. Differences "
        "inside the noise are ties, and 8 wins a tie.\n"
        "--search gives the legal counts, or values of attempts and wal_buffers to try with each. "
        "A count marked ! would crash a real server, and is never recommended.\n"
        "With --vary there is one answer for each value. CSV and JSON have one row for "
        "each answer, in which locks is the recommended count.\n"
        "With a fit as --scenario, it also gives the chance that each count is within "
        "2% of the best.",
    .examples = "walsim recommend --machine xeon-5215-2s --workload message --message-bytes 1MB "
                "--clients 80 --fsync off\n"
                "walsim recommend --search locks=8,24,48 --search attempts=0,2\n"
                "walsim recommend --workload bulk-rows --vary machine=1x8x2,2x16x2,epyc-7763",
    .options = options,
    .goal = WALSIM_RECOMMEND,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .run = find_best_count,
};
