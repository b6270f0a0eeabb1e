#include "cli/command.h"
#include "cli/overwrite.h"
#include "render/answer.h"
#include "render/page/atlas_chart.h"

static bool find_best_count(call_t *call, failure_t *failure)
{
    const char *chart = call_option(call, "chart");

    call->question->all = call_flag(call, "all");
    call->question->by_case = call_flag(call, "cases");
    for (const given_t *given = call->given; given < call->given + call->given_count; given++)
        if (same_name(given->name, "rule") &&
            !walsim_set(call->question, "rule", given->value, failure))
            return false;
    if (!call_lists(call, "search", walsim_search, failure) ||
        !call_lists(call, "across", walsim_across, failure) ||
        (call_flag(call, "suite") && !question_read_suite(call->question, failure)))
        return false;
    /* Cases can differ in their columns, so their rows are not printed as they come. */
    if ((chart != NULL && !(atlas_chart_check(call->question, failure) &&
                            call_check_output(call, chart, FILE_CHART, failure))) ||
        !call_ask(call, call->question, call->question->by_case ? NULL : stdout, failure) ||
        (chart != NULL && !atlas_chart_write(call->question, call->answer, chart, failure)))
        return false;
    return call_is_for_people(call) ? print_recommendations(&call->out, call->answer, failure)
                                    : print_table(&call->out, &call->answer->table, failure);
}

static const option_t options[] = {
    {.name = "all", .help = "Print every candidate, not only the recommended one"},
    {.name = "search",
     .argument = "NAME=A,B,C",
     .help = "Choose among these values of locks, attempts or wal_buffers. Repeatable"},
    {.name = "across",
     .argument = "NAME=A,B,C",
     .help = "Give one answer for all these values together. Repeatable",
     .takes_pairs = true},
    {.name = "suite",
     .help = "The same for the shipped machines and workloads, from 2 to 768 threads"},
    {.name = "rule",
     .argument = "EXPRESSION",
     .help = "A further candidate, which depends on cpus, cores or sockets. Repeatable"},
    {.name = "cases", .help = "With --across or --suite, print each candidate's loss in each case"},
    {.name = "chart",
     .argument = "FILE",
     .help = "With --vary, also draw the answers as SVG, with a column for each value of the last"},
    {0},
};

const command_t recommend_command = {
    .name = "recommend",
    .summary = "Find the best number of WAL insertion locks",
    .usage = "[OPTION]...",
    .description =
        "Simulates 1, 2, 4 ... 128 locks, and prints for each the throughput, its gain over the "
        "stock 8, and the range in which a real server should fall nine times in ten. It advises "
        "the "
        "count with the largest expected gain, unless that is under the 3% that a rebuild is "
        "worth, "
        "and says how sure that is. It also names the best setting that needs no rebuild.\n"
        "A number that you do not know may be a range, as in --wal-buffers 16MB..1GB. If its value "
        "decides the answer, the answer says so.\n"
        "--search gives the legal counts, or values of attempts and wal_buffers to try with each. "
        "A count marked ! would crash a real server, and is never recommended.\n"
        "With --vary there is one answer for each value. CSV and JSON have one row for each "
        "answer, in which locks is the recommended count.\n"
        "With --across or --suite there is one answer for all cases: the count or rule whose worst "
        "loss is least, counting a rebuild as 3%. Its gain is the least over the cases.",
    .examples =
        "walsim recommend --machine ryzen-5825u --workload bulk-rows --clients 200\n"
        "walsim recommend --vary machine=8,32 --vary workload=tpcb,insert-rows --chart atlas.svg\n"
        "walsim recommend --search locks=8,24,48 --search attempts=0,2\n"
        "walsim recommend --across machine=16,64 --clients '2 * cpus' --rule 'max(8, cpus / 2)'",
    .options = options,
    .goal = WALSIM_RECOMMEND,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .run = find_best_count,
};
