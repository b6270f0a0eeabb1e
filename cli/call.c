/* What a running command asks of its call. */
#include "cli/command.h"
#include "render/prose.h"

#include <string.h>
#include <sys/stat.h>

#include "base/spelling.h"
#include "base/words.h"
#include "cli/streams.h"

const char *call_option(const call_t *call, const char *name)
{
    for (size_t i = call->given_count; i-- > 0;)
        if (same_name(call->given[i].name, name))
            return call->given[i].value;
    return NULL;
}

bool call_value(const call_t *call, const setting_t *kind, double *value, failure_t *failure)
{
    const char *text = call_option(call, kind->name);
    const dashed_t option = dashed(kind->name);
    setting_t as_option = *kind;

    as_option.name = option.text;
    return text == NULL || value_parse(&as_option, text, value, failure);
}

bool call_has_operand_file(const call_t *call, const char *path)
{
    struct stat output;
    struct stat input;
    for (size_t i = 0; i < call->operand_count; i++)
        if (stat(path, &output) == 0 && S_ISREG(output.st_mode) &&
            stat(call->operands[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return true;
    return false;
}

bool call_print_table(call_t *call, output_table_t *table, failure_t *failure)
{
    flush_warnings(call->walsim);
    return print_table(&call->out, table, failure);
}

static void on_warning(void *context, const char *text)
{
    (void)context;
    print_diagnostic("walsim: warning: ", text);
}

static void on_progress(void *context, const char *stage, size_t done, size_t planned)
{
    progress_show(&((call_t *)context)->progress, stage, done, planned);
}

static bool on_rows(void *context, answer_t *answer, failure_t *failure)
{
    FILE *stream = ((call_t *)context)->rows_to;
    return stream == NULL || table_stream(&answer->table, FORMAT_CSV, stream, failure);
}

bool call_ask(call_t *call, const question_t *question, FILE *stream, failure_t *failure)
{
    question_t asked = *question;

    walsim_answer_free(call->answer);
    call->rows_to = call->out.format == FORMAT_CSV ? stream : NULL;
    asked.tells_conflict = call_is_for_people(call);
    call->answer = walsim_ask(&asked, failure);
    if (call->answer != NULL && asked.tells_conflict && is_conflict(&call->answer->conflict)) {
        print_paragraph(&call->out, "%s", conflict_passage(&call->answer->conflict).text);
        print_gap(&call->out);
    }
    return call->answer != NULL;
}

bool call_list(call_t *call, const given_t *given,
               bool (*take)(question_t *, const char *, const char *, failure_t *),
               failure_t *failure)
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

bool call_lists(call_t *call, const char *name,
                bool (*take)(question_t *, const char *, const char *, failure_t *),
                failure_t *failure)
{
    for (const given_t *given = call->given; given < call->given + call->given_count; given++)
        if (same_name(given->name, name) && !call_list(call, given, take, failure))
            return false;
    return true;
}

static bool apply(call_t *call, const given_t *given, failure_t *failure)
{
    if (given->own || words_find("format encoding scenario force", given->name) >= 0)
        return true;
    return same_name(given->name, "vary")
               ? call_list(call, given, walsim_vary, failure)
               : walsim_set(call->question, given->name, given->value, failure);
}

bool call_open(call_t *call, failure_t *failure)
{
    const char *format = call_option(call, "format");
    const given_t *end = call->given + call->given_count;
    const walsim_host_t host = {.encoding = call_option(call, "encoding"),
                                .warning = on_warning,
                                .progress = on_progress,
                                .rows = on_rows,
                                .context = call};

    progress_start(&call->progress);
    call->out = (output_t){
        stdout, format != NULL ? (format_t)words_find(FORMAT_NAMES, format) : FORMAT_TABLE,
        terminal_shows_utf8()};
    call->walsim = walsim_open(&host, failure);
    if (call->walsim == NULL)
        return false;
    call->notes = &call->walsim->notes;
    call->question = walsim_question(call->walsim, call->command->goal);
    if (call->question == NULL)
        return fail_no_memory(failure);

    for (const given_t *given = call->given; given < end; given++)
        if (!apply(call, given, failure))
            return false;
    /* Files are read only once the whole line is known to be good. */
    for (const given_t *given = call->given; given < end; given++)
        if (same_name(given->name, "scenario") &&
            !walsim_read(call->question, given->value, failure))
            return false;
    return question_check(call->question, failure);
}

void call_close(call_t *call)
{
    if (call->walsim != NULL)
        flush_warnings(call->walsim);
    walsim_answer_free(call->answer);
    walsim_question_free(call->question);
    walsim_close(call->walsim);
}
