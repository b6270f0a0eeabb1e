#include "cli/command.h"
#include "render/answer.h"

static bool run_profile(call_t *call, failure_t *failure)
{
    scenario_t scenario;
    conflict_t conflict;
    profile_t profile;

    if (call_flag(call, "accesses"))
        return fail(failure, FAILURE_INPUT, "give either --profile or --accesses, not both");
    if (!question_resolve(call->question, NULL, &scenario, failure) ||
        !question_weigh_evidence(call->question, &conflict, failure) ||
        !profile_make(&scenario, &call->question->study, &profile, failure))
        return false;
    if (is_conflict(&conflict))
        notes_add(call->notes, "%s", conflict_passage(&conflict).text);
    flush_warnings(call->walsim);
    return print_cpu_profile(&call->out, &profile, failure);
}

static bool run(call_t *call, failure_t *failure)
{
    if (call_flag(call, "profile"))
        return run_profile(call, failure);
    if (!call_ask(call, call->question, NULL, failure))
        return false;
    if (call_flag(call, "accesses"))
        return print_accesses(&call->out, call->answer->results, failure);
    return call_is_for_people(call)
               ? print_result(&call->out, call->answer->scenarios, call->answer->results, failure)
               : print_table(&call->out, &call->answer->table, failure);
}

static const option_t options[] = {
    {.name = "accesses", .help = "Print instead how often a transaction makes each shared access"},
    {.name = "profile", .help = "Print instead the CPU time by function, as perf report would"},
    {0},
};

const command_t run_command = {
    .name = "run",
    .summary = "Simulate one scenario",
    .usage = "[OPTION]...",
    .description = "Prints the throughput with its 95% interval, what limits it, the WAL counters "
                   "for one transaction, and the share of backends in each wait event.",
    .examples = "walsim run --machine 2x16x2 --workload tpcb --clients 128 --locks 32\n"
                "walsim run --scenario postgresql.conf --format json",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .run = run,
};
