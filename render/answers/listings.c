/* The answers that are little more than one table or one picture. */
#include <string.h>

#include "base/words.h"
#include "render/answers.h"

enum {
    MEANING_SIZE = 4096
};

bool print_findings(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t columns[] = {
        {"file", "File"}, {"line", "Line"}, {"format", "Format"}, {"found", "Found"}, {0}};

    return print_columns(out, walsim_table(answer, "findings"), columns, failure);
}

bool print_memory(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t inputs[] = {{"pg_version", "version"},
                                     {"max_locks_per_transaction", "max locks"},
                                     {"fast_path_groups", "groups"},
                                     {0}};
    static const shown_t parts[] = {{"bytes_per_connection", "bytes each"},
                                    {"lock_table_bytes", "lock table"},
                                    {"predicate_lock_bytes", "predicate"},
                                    {"fast_path_bytes", "fast path"},
                                    {"async_io_bytes", "I/O"},
                                    {"other_bytes", "other"},
                                    {0}};
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(answer); row++) {
        table_add_row(&view);
        view_put(&view, answer, row, inputs);
        view_put_named(&view, answer, row, summary_text(answer, "varied"));
        view_put(&view, answer, row, parts);
    }
    for (const shown_t *input = inputs; input->column != NULL; input++)
        table_drop_column(&view, input->column); /* it is there under its short heading */
    for (size_t i = sizeof parts / sizeof *parts - 2; i > 0; i--)
        view_drop_if_wide(&view, parts[i].heading);
    print_paragraph(out,
                    "Each connection takes this many bytes of shared memory. The columns after "
                    "\"bytes each\" divide that total. \"Max locks\" is max_locks_per_transaction, "
                    "and \"groups\" is the number of fast-path groups.");
    return print_view_apart(out, &view, failure);
}

bool print_pooled_costs(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(answer); row++) {
        table_add_row(&view);
        table_put_row(&view, answer, row);
    }
    return print_view(out, &view, failure);
}

bool print_trace(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const double ended = walsim_number(answer, 0, "transactions");
    const double woken = walsim_number(answer, 0, "wake_ups");

    (void)failure;
    fputs(text_at(answer, 0, "timeline"), out->stream);
    print_apart(out, "In these %s, %.0f transaction%s ended, with %.0f wake-up%s.",
                text_at(answer, 0, "length"), ended, plural(ended), woken, plural(woken));
    print_scenario(out, walsim_table(answer, "summary"), 0);
    return true;
}

void describe_setting(const walsim_table_t *settings, size_t row, char *buffer, size_t size)
{
    snprintf(buffer, size, "%s.", text_at(settings, row, "description"));
    if (*text_at(settings, row, "choices") != '\0')
        append_text(buffer, size, " Values: %s.",
                    words_phrase(text_at(settings, row, "choices")).text);
    if (flag_at(settings, row, "derived"))
        append_text(buffer, size, " Default: %s.", text_at(settings, row, "default"));
    if (*text_at(settings, row, "source") != '\0')
        append_text(buffer, size, " [%s]", text_at(settings, row, "source"));
}

spelling_t setting_default(const walsim_table_t *settings, size_t row)
{
    spelling_t words = spell_at(settings, row, "default");

    if (flag_at(settings, row, "derived"))
        return (spelling_t){"derived"};
    /* A time or a size is spelled with its unit already. */
    if (words_find("integer real", text_at(settings, row, "type")) >= 0 &&
        *text_at(settings, row, "unit") != '\0')
        append_text(words.text, sizeof words.text, " %s", text_at(settings, row, "unit"));
    return words;
}

static bool print_settings(const output_t *out, const walsim_table_t *settings, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(settings); row++) {
        char meaning[MEANING_SIZE];

        describe_setting(settings, row, meaning, sizeof meaning);
        table_add_row(&view);
        table_put(&view, "setting", cell_at(settings, row, "name"));
        table_put(&view, "default", cell_text(setting_default(settings, row).text));
        table_put(&view, "meaning", cell_text(meaning));
    }
    return print_view(out, &view, failure);
}

static bool print_machines(const output_t *out, const walsim_table_t *list, bool are_instances,
                           failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(list); row++) {
        table_add_row(&view);
        view_put(&view, list, row,
                 (shown_t[]){{"name", are_instances ? "instance" : "machine"},
                             {"shape", "shape"},
                             {"cpus", "CPUs"},
                             {0}});
        table_put(&view, "GHz", cell_fixed(walsim_number(list, row, "cpu_ghz"), 1));
        view_put(&view, list, row,
                 (shown_t[]){{"preset", "costs of"},
                             {"description", are_instances ? "processor" : "description"},
                             {0}});
    }
    return print_view(out, &view, failure);
}

bool print_list(const output_t *out, const walsim_table_t *list, const char *what, bool has_name,
                failure_t *failure)
{
    static const shown_t figures[] = {
        {"name", "setting"}, {"value", "value"}, {"source", "source"}, {0}};
    static const shown_t workloads[] = {
        {"name", "workload"}, {"defaults", "defaults"}, {"description", "description"}, {0}};
    const shown_t entries[] = {
        {"name", strcmp(what, "terms") == 0 ? "term" : "name"}, {"description", "meaning"}, {0}};

    if (strcmp(what, "settings") == 0)
        return print_settings(out, list, failure);
    if (has_name)
        return print_columns(out, list, figures, failure);
    if (words_find("machines instances", what) >= 0)
        return print_machines(out, list, strcmp(what, "instances") == 0, failure);
    return print_columns(out, list, strcmp(what, "workloads") == 0 ? workloads : entries, failure);
}
