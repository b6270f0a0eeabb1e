#include "base/io/output_file.h"
#include "cli/command.h"
#include "cli/measured/curve.h"
#include "cli/overwrite.h"
#include "render/page/command_line.h"

static bool make_page(call_t *call, report_t *report, report_page_t *page, failure_t *failure)
{
    const char *path = call_option(call, "output");
    const char *runs = call_option(call, "measured");
    question_t question = *call->question;
    measured_t measured = {.evidence = evidence_none()};

    if (!call_check_output(call, path, FILE_PAGE, failure) ||
        !(runs != NULL ? measurements_read(&question, runs, &page->measured, &report->scenario,
                                           &measured, failure)
                       : question_resolve(&question, NULL, &report->scenario, failure)))
        return false;
    question.measured = page->measured.count > 0 ? &measured : NULL;
    question.tells_conflict = true;
    if (!report_make(&question, report, failure))
        return false;
    if (is_conflict(&report->recommendation.conflict))
        fprintf(stderr, "%s\n", conflict_passage(&report->recommendation.conflict).text);

    const bool written = report_write(page, path, failure);
    recording_free(&report->recording);
    return written;
}

static bool make_report(call_t *call, failure_t *failure)
{
    report_t *report = calloc(1, sizeof *report);
    char *command = command_line((const char *const *)call->argv + 1, (size_t)call->argc - 1);
    report_page_t page = {report, call->walsim, call_option(call, "title"), command, {0}};
    const bool made = report != NULL && command != NULL ? make_page(call, report, &page, failure)
                                                        : fail_no_memory(failure);

    free(page.measured.points);
    free(command);
    free(report);
    return made;
}

static const option_t options[] = {
    {.name = "output",
     .argument = "FILE",
     .letter = 'o',
     .required = true,
     .help = "The HTML page to write"},
    {.name = "measured",
     .argument = "RUNS.csv",
     .help = "Show this file's measurements, and take from them the settings that no option gives"},
    {.name = "title", .argument = "TEXT", .help = "The page's heading"},
    {0},
};

const command_t report_command = {
    .name = "report",
    .summary = "Write one HTML page with charts, what-ifs and a replay",
    .usage = "--output FILE [OPTION]...",
    .description =
        "The page has the advice, TPS against locks, a heat map of locks against clients, the "
        "waits, the what-ifs, a replay of a moment of the simulation, the assumptions and this "
        "command. It is one file, and works offline.\n"
        "The what-ifs and the replay start from --locks, which is the stock 8 unless given.",
    .examples = "walsim report --workload bulk-rows --clients 64 --output report.html\n"
                "walsim report --measured runs.csv --scenario server.fit --output report.html",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_STUDY | TAKES_FORCE,
    .run = make_report,
};
