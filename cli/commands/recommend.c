#include "cli/command.h"
#include "render/page/atlas_chart.h"

static bool check_chart(call_t *call, const char *path, failure_t *failure)
{
    if (!call_flag(call, "vary") || call_flag(call, "across") || call_flag(call, "suite") ||
        call_flag(call, "rule"))
        return fail(failure, FAILURE_INPUT,
                    "--chart draws one answer for each value, so it needs --vary, and goes with no "
                    "--across, --suite or --rule");
    return call_ask_dry(call, failure) && atlas_chart_check(call->answer, failure) &&
           walsim_check_output(call->question, path, "chart", failure);
}

static bool recommend(call_t *call, failure_t *failure)
{
    const char *chart = call_option(call, "chart");

    /* Cases can differ in their columns, so their rows are not printed as they come. */
    if (chart != NULL ? !check_chart(call, chart, failure)
                      : !call_flag(call, "cases") && !call_stream(call, failure))
        return false;
    return call_ask(call, failure) &&
           (chart == NULL || atlas_chart_write(call->answer, chart, failure)) &&
           call_print(call, print_recommendations, failure);
}

static const option_t options[] = {
    {.name = "all",
     .help = "With --vary, and in CSV and JSON, print every count, and not only the advised one"},
    {.name = "search",
     .argument = "NAME=A,B,C",
     .help = "Choose among these values of locks, attempts or wal_buffers. Repeatable"},
    {.name = "across",
     .argument = "NAME=A,B,C",
     .help = "Give one answer for all these values together. Repeatable",
     .takes_pairs = true},
    {.name = "suite",
     .help = "Give one answer for a suite of machines and workloads, with from 2 to 768 threads"},
    {.name = "rule",
     .argument = "EXPRESSION",
     .help = "Also try a count that is worked out from cpus, cores or sockets. Repeatable"},
    {.name = "cases", .help = "With --across or --suite, print each candidate's loss in each case"},
    {.name = "chart",
     .argument = "FILE",
     .help = "With --vary, also draw the answers as SVG, with a column for each value of the last"},
    {0},
};

const command_t recommend_command = {
    .name = "recommend",
    .job = JOB_ANSWER,
    .summary = "Find the best number of WAL insertion locks",
    .usage = "[OPTION]...",
    .description =
        "Simulates 1, 2, 4 and so on up to 128 locks, and advises one count. For each count it "
        "prints the throughput, the gain over the stock 8 locks, and the range in which a real "
        "server's gain should lie nine times in ten. The advised count is the one with the largest "
        "expected gain. If that gain is under 3%, which is not worth a rebuild, the advice is to "
        "keep 8. A setting that would help and needs no rebuild is named first.\n"
        "A number that you do not know may be a range, as in --wal-buffers 16MB..1GB. If its value "
        "decides the answer, the answer says so.\n"
        "--search gives the counts to choose from, or values of attempts and wal_buffers to try "
        "with each count. A count that is marked ! would crash a real server, and is never "
        "advised.\n"
        "With --vary there is one answer for each value. CSV and JSON have one row for each "
        "answer, in which the column locks is the advised count.\n"
        "With --across or --suite there is one answer for all the cases together. It is the count "
        "or the rule that loses least in its worst case, with a rebuild counted as a loss of 3%.",
    .examples =
        "walsim recommend --machine ryzen-5825u --workload bulk-rows --clients 200\n"
        "walsim recommend --vary machine=8,32 --vary workload=tpcb,insert-rows --chart atlas.svg\n"
        "walsim recommend --search locks=8,24,48 --search attempts=0,2\n"
        "walsim recommend --across machine=16,64 --clients '2 * cpus' --rule 'max(8, cpus / 2)'",
    .options = options,
    .writes = "chart",
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE | TAKES_VERBOSE,
    .goal = WALSIM_RECOMMEND,
    .keeps = "chart",
    .run = recommend,
};
