#include "cli/command.h"
#include "cli/measured/figures.h"
#include "render/answer.h"

static bool explain_scenario(call_t *call, failure_t *failure)
{
    const char *path = call_option(call, "measured");
    measured_t measured = {.evidence = evidence_none()};
    question_t question = question_about(call->question, WALSIM_EXPLAIN, &measured.scenario, 1);

    if (path != NULL ? !measured_read(&question, path, &measured, failure)
                     : !question_resolve(&question, NULL, &measured.scenario, failure))
        return false;
    if (path == NULL && question_asks_of_observed(&question, &measured.scenario))
        measured.evidence = evidence_of_observed(&question.observed);
    question.measured = path != NULL ? &measured : NULL;
    question.sensitivity = call_flag(call, "sensitivity");
    if (!call_ask(call, &question, NULL, failure))
        return false;
    if (call_is_for_people(call) && question.sensitivity)
        return print_sensitivity(&call->out, call->answer->explanations, call->walsim->catalog,
                                 failure);
    return call_is_for_people(call)
               ? print_explanation(&call->out, &measured.scenario, call->answer->explanations,
                                   &measured.evidence, failure)
               : print_table(&call->out, &call->answer->table, failure);
}

static const option_t options[] = {
    {.name = "measured",
     .argument = "FILE",
     .help =
         "Show a runs file's, a log's, a wait-event table's or a perf report's figures alongside"},
    {.name = "sensitivity",
     .help = "List instead the uncertain settings that the decisive gain hangs on"},
    {0},
};

const command_t explain_command = {
    .name = "explain",
    .summary = "Say what limits throughput, and what would lift it",
    .usage = "[OPTION]...",
    .description =
        "Names the limit, and advises on the lock count as recommend does, but starting from the "
        "scenario's own count. It ranks what-ifs: the scenario "
        "simulated again with one thing changed. Then shows where backends' time goes, what the "
        "holders of insertion locks do while others wait, the hottest cache lines and latency.\n"
        "With --measured, the rows that fit the options are used, and supply the other settings. A "
        "perf report is set beside the simulated CPU time by function, as run --profile gives it.\n"
        "CSV and JSON have one row for each what-if, the largest expected gain first.\n"
        "--sensitivity simulates 128 plausible servers, and lists the settings that matter, with "
        "their ranges, effects and sources. The gain in question is that of the lock count if "
        "another one may pay, and otherwise the largest.",
    .examples = "walsim explain --clients 8 --flush-time 5ms\n"
                "walsim explain --machine xeon-5215-2s --workload message --message-bytes 1MB "
                "--clients 80 --fsync off --locks 128",
    .options = options,
    .goal = WALSIM_EXPLAIN,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .run = explain_scenario,
};
