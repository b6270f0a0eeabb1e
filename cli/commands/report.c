#include <glib.h>

#include "base/capture.h"
#include "base/io/table_file.h"
#include "base/io/text_file.h"
#include "cli/command.h"
#include "cli/streams.h"
#include "render/page/command_line.h"
#include "render/page/report.h"

static bool write_runs(walsim_t *walsim, const char *text, FILE *stream, failure_t *failure)
{
    walsim_question_t *question = walsim_question(walsim, WALSIM_IMPORT);
    walsim_answer_t *runs = walsim_set(question, "as_runs", "on", failure) &&
                                    walsim_input_text(question, "standard input", text, failure)
                                ? walsim_ask(question, failure)
                                : NULL;
    const bool is_written = runs != NULL && table_write(runs, TABLE_CSV, stream, failure);

    walsim_answer_free(runs);
    walsim_question_free(question);
    return is_written;
}

/* Another file may have overruled a default that the text implies, so this has the value that was
 * used. */
static void write_defaults(const walsim_answer_t *parts, const walsim_table_t *used, FILE *stream)
{
    for (size_t row = 0; row < walsim_rows(parts); row++)
        for (size_t i = 0; flag_at(parts, row, "default") && i < walsim_rows(used); i++)
            if (same_name(text_at(used, i, "name"), text_at(parts, row, "name")))
                fprintf(stream, "%s = %s\n", text_at(used, i, "name"),
                        cell_for_programs(cell_at(used, i, "value")).text);
}

static bool write_settings(walsim_t *walsim, const call_t *call, const char *option,
                           const char *text, FILE *stream, failure_t *failure)
{
    walsim_answer_t *parts = walsim_understand(walsim, "standard input", text, failure);
    const char *machine = summary_text(parts, "machine");
    const bool is_written = parts != NULL;

    fprintf(stream, "%s%s%s", summary_text(parts, "workload"), machine,
            same_name(option, "machine") && *machine != '\0' ? ""
                                                             : summary_text(parts, "scenario"));
    if (same_name(option, "scenario"))
        write_defaults(parts, walsim_table(call->answer, "settings"), stream);
    walsim_answer_free(parts);
    return is_written;
}

/*
 * What walsim used of standard input. The rest is left out, because a page is made to be shared,
 * and a configuration or a log can hold a password. NULL on failure.
 */
static char *used_input(const call_t *call, const char *option, failure_t *failure)
{
    walsim_t *quiet = walsim_open(NULL, failure); /* the warnings have been given once */
    text_t text = {0};
    capture_t capture;
    char *used = NULL;

    if (quiet != NULL && fseek(stdin, 0, SEEK_SET) == 0 &&
        text_read("-", call_option(call, "encoding"), &text, failure) &&
        capture_open(&capture, failure)) {
        const bool is_written =
            same_name(option, "measured")
                ? write_runs(quiet, text.bytes, capture.stream, failure)
                : write_settings(quiet, call, option, text.bytes, capture.stream, failure);

        used = capture_close(&capture, failure);
        if (!is_written)
            g_clear_pointer(&used, free);
    }
    text_free(&text);
    walsim_close(quiet);
    return used;
}

/* The command that makes the page again. NULL on failure. */
static char *own_command(const call_t *call, failure_t *failure)
{
    const char *piped = call_piped_option(call);
    g_autofree char *input = piped != NULL ? used_input(call, piped, failure) : NULL;

    if (piped != NULL && input == NULL)
        return NULL;

    g_autofree char *line =
        command_line((const char *const *)call->argv + 1, (size_t)call->argc - 1);
    g_autofree char *document = input != NULL ? here_document(input) : NULL;
    if (line != NULL && (input == NULL || document != NULL))
        return g_strconcat(line, document, NULL);
    fail_no_memory(failure);
    return NULL;
}

static bool report(call_t *call, failure_t *failure)
{
    const char *path = call_option(call, "output");

    if (!walsim_check_output(call->question, path, "page", failure) || !call_ask(call, failure))
        return false;
    if (*summary_text(call->answer, "conflict") != '\0')
        print_diagnostic("", summary_text(call->answer, "conflict"));

    g_autofree char *command = own_command(call, failure);
    const bool written = command != NULL && report_write(call->answer, call_option(call, "title"),
                                                         command, path, failure);
    if (written)
        fprintf(stderr, "Wrote %s. Open it in a browser.\n", path);
    return written;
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
    .job = JOB_ANSWER,
    .summary = "Write the answer as a web page, with charts and a replay",
    .usage = "--output FILE [OPTION]...",
    .description =
        "The page has the advice, a chart of TPS against locks, a heat map of locks against "
        "clients, the waits, and the gains of other changes. It also has a replay of a moment of "
        "the simulation, the assumptions, and this command. It is one file, and works offline.\n"
        "The other changes and the replay start from --locks, which is the stock 8 unless you give "
        "it.",
    .examples = "walsim report --workload bulk-rows --clients 64 --output report.html\n"
                "walsim report --measured runs.csv --scenario server.fit --output report.html",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_STUDY | TAKES_FORCE,
    .goal = WALSIM_REPORT,
    .keeps = "output title",
    .quotes_input = true,
    .run = report,
};
