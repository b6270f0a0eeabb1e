/* What a running command asks of its call. */
#include "cli/command.h"

#include <sys/stat.h>

#include "base/spelling.h"
#include "cli/options.h"
#include "cli/streams.h"

const char *call_option(const call_t *call, const char *name)
{
    for (size_t i = call->given_count; i-- > 0;)
        if (same_name(call->given[i].option->name, name))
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

void call_print_notes(call_t *call)
{
    progress_clear(&call->progress);
    for (const char *note = notes_take(call->notes); note != NULL; note = notes_take(call->notes))
        print_diagnostic("walsim: warning: ", note);
}

bool call_print_table(call_t *call, output_table_t *table, failure_t *failure)
{
    call_print_notes(call);
    const bool printed = table_print(table, call->format, stdout, failure);
    table_free(table);
    return printed;
}
