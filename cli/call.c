/* What a running command asks of its call. */
#include <string.h>

#include "base/io/path.h"
#include "base/io/table_file.h"
#include "cli/command.h"
#include "cli/login.h"
#include "cli/signals.h"
#include "cli/streams.h"

const char *call_option(const call_t *call, const char *name)
{
    for (size_t i = call->given_count; i-- > 0;)
        if (same_name(call->given[i].name, name))
            return call->given[i].value;
    return NULL;
}

const char *call_piped_option(const call_t *call)
{
    for (const given_t *given = call->given; given < call->given + call->given_count; given++)
        if (strcmp(given->value, "-") == 0 &&
            words_find("scenario machine workload measured", given->name) >= 0)
            return given->name;
    return NULL;
}

static void on_warning(void *context, const char *text)
{
    notes_t *warnings = &((call_t *)context)->warnings;

    notes_add(warnings, "%s", text);
    for (const char *unseen; (unseen = notes_take(warnings)) != NULL;)
        print_diagnostic("walsim: warning: ", unseen);
}

static void on_status(void *context, const char *text)
{
    (void)context;
    print_diagnostic("", text);
}

static void on_progress(void *context, const char *stage, size_t done, size_t planned)
{
    progress_show(&((call_t *)context)->progress, stage, done, planned);
}

bool call_print_rows(const call_t *call, const walsim_table_t *table, failure_t *failure)
{
    const table_format_t json = call->command->is_sparse ? TABLE_SPARSE_JSON : TABLE_JSON;
    const table_format_t csv = call->has_header ? TABLE_CSV_ROWS : TABLE_CSV;

    return table_write(table, call->out.format == FORMAT_JSON ? json : csv, call->out.stream,
                       failure);
}

static bool on_rows(void *context, walsim_answer_t *answer, failure_t *failure)
{
    call_t *call = context;

    if (!call->streams || walsim_rows(answer) == 0)
        return true;

    const bool printed = call_print_rows(call, answer, failure);
    call->has_header = true;
    return printed;
}

bool call_stream(call_t *call, failure_t *failure)
{
    call->streams = call->out.format == FORMAT_CSV;
    return !call->streams || walsim_set(call->question, "stream", "on", failure);
}

bool call_ask(call_t *call, failure_t *failure)
{
    /* People are told of a conflict with the answer, and need no warning too. */
    if (call_is_for_people(call) && !walsim_set(call->question, "conflict_warning", "off", failure))
        return false;
    walsim_answer_free(call->answer);
    call->answer = walsim_ask(call->question, failure);
    return call->answer != NULL;
}

bool call_ask_dry(call_t *call, failure_t *failure)
{
    return walsim_set(call->question, "dry_run", "on", failure) && call_ask(call, failure) &&
           walsim_set(call->question, "dry_run", "off", failure);
}

/* A conflict with a measurement comes first, because it casts doubt on all that follows. */
bool call_print(call_t *call, printer_t *print, failure_t *failure)
{
    const char *conflict = summary_text(call->answer, "conflict");

    if (!call_is_for_people(call))
        return call_print_rows(call, call->answer, failure);
    if (*conflict != '\0') {
        print_paragraph(&call->out, "%s", conflict);
        print_gap(&call->out);
    }
    return print(&call->out, call->answer, failure);
}

static void say_what_was_written(const call_t *call)
{
    for (const given_t *given = call->given; given < call->given + call->given_count; given++) {
        path_t line = {""};

        if (words_find(call->command->writes, given->name) < 0 ||
            given->value != call_option(call, given->name) || strcmp(given->value, "-") == 0)
            continue;
        append_text(line.text, sizeof line.text, "%s.", given->value);
        print_diagnostic("Wrote ", line.text);
    }
}

bool call_run(call_t *call, failure_t *failure)
{
    const command_t *command = call->command;

    if (command->run != NULL
            ? !command->run(call, failure)
            : !call_ask(call, failure) || !call_print(call, command->print, failure))
        return false;
    if (command->writes != NULL && !call_flag(call, "format"))
        say_what_was_written(call);
    return true;
}

bool call_list(call_t *call, const given_t *given, setter_t *take, failure_t *failure)
{
    const char *text = given->value + strspn(given->value, " \t");
    const char *equals = strchr(text, '=');
    const char *end = equals;

    if (equals == NULL)
        return fail(failure, FAILURE_INPUT,
                    "--%s needs a setting and its values, such as locks=1..128 or fsync=on,off, "
                    "not \"%s\"",
                    given->name, text);
    while (end > text && strchr(" \t", end[-1]) != NULL)
        end--;
    return take(call->question, word_of(text, (size_t)(end - text)).text, equals + 1, failure);
}

static bool apply(call_t *call, const given_t *given, failure_t *failure)
{
    if (words_find(given->own ? call->command->keeps : "format encoding scenario verbose",
                   given->name) >= 0)
        return true;
    if (same_name(given->name, "vary"))
        return call_list(call, given, walsim_vary, failure);
    if (given->own && words_find("search across", given->name) >= 0)
        return call_list(call, given,
                         same_name(given->name, "search") ? walsim_search : walsim_across, failure);
    return walsim_set(call->question, given->name, given->value, failure);
}

static bool build_question(call_t *call, failure_t *failure)
{
    const given_t *end = call->given + call->given_count;

    call->question = walsim_question(call->walsim, call->command->goal);
    if (call->question == NULL)
        return fail_no_memory(failure);
    for (const given_t *given = call->given; given < end; given++)
        if (!apply(call, given, failure))
            return false;
    hide_connection_strings(call);
    for (size_t i = 0; !call->command->keeps_operands && i < call->operand_count; i++)
        if (!walsim_input(call->question, call->operands[i], failure))
            return false;

    /* Files are read only once the whole line is known to be good. */
    for (const given_t *given = call->given; given < end; given++)
        if (same_name(given->name, "scenario") &&
            !walsim_read(call->question, given->value, failure))
            return false;
    return true;
}

bool call_open(call_t *call, failure_t *failure)
{
    const char *format = call_option(call, "format");
    const walsim_host_t host = {.encoding = call_option(call, "encoding"),
                                .warning = on_warning,
                                .progress = on_progress,
                                .rows = on_rows,
                                .context = call};

    progress_start(&call->progress);
    call->out = (output_t){
        stdout, format != NULL ? (format_t)words_find(FORMAT_NAMES, format) : FORMAT_TABLE,
        terminal_shows_utf8(), call_flag(call, "verbose")};
    call->walsim = walsim_open(&host, failure);
    if (call->walsim == NULL)
        return false;
    walsim_use_console(call->walsim,
                       &(walsim_console_t){on_status, password_prompt(call), signals_defer});
    return (!call->command->quotes_input || call_piped_option(call) == NULL ||
            input_make_rewindable(failure)) &&
           build_question(call, failure);
}

void call_close(call_t *call)
{
    progress_show(&call->progress, NULL, 0, 0);
    walsim_answer_free(call->answer);
    walsim_question_free(call->question);
    walsim_close(call->walsim);
    notes_free(&call->warnings);
}
