#include "api/files.h"

#include <string.h>

#include "base/c_locale.h"
#include "base/io/path.h"
#include "base/io/text_file.h"
#include "formats/import/import.h"

const char *input_name(const input_t *input)
{
    return input->text != NULL ? input->path : text_source_name(input->path);
}

bool input_read(const question_t *question, const input_t *input, text_t *text, failure_t *failure)
{
    return input->text != NULL
               ? text_decode(input->text, strlen(input->text), NULL, input->path, text, failure)
               : text_read(input->path, question->walsim->host.encoding, text, failure);
}

/* The file is read only once, as it may be a pipe. */
static bool read_settings(question_t *question, input_t input, failure_t *failure)
{
    text_t text = {0};

    const locale_t before = c_locale_enter();
    const bool read =
        input_read(question, &input, &text, failure) &&
        question_add_text(question, &text, input_name(&input), import_settings, failure);
    c_locale_leave(before);
    text_free(&text);
    return read;
}

static bool add_input(question_t *question, input_t input, failure_t *failure)
{
    input_t *inputs = realloc(question->inputs, (question->input_count + 1) * sizeof *inputs);

    if (inputs == NULL)
        return fail_no_memory(failure);
    question->inputs = inputs;

    const input_t copy = {pool_copy(&question->strings, input.path),
                          input.text != NULL ? pool_copy(&question->strings, input.text) : NULL};
    if (copy.path == NULL || (input.text != NULL && copy.text == NULL))
        return fail_no_memory(failure);
    inputs[question->input_count++] = copy;
    return true;
}

static bool take_file(bool (*take)(question_t *, input_t, failure_t *), question_t *question,
                      input_t input, bool needs_text, failure_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};

    if (!question_exists(question, failure))
        return false;
    if (input.path == NULL || (needs_text && input.text == NULL))
        return fail(failure, FAILURE_INPUT, "the %s of a file is NULL",
                    needs_text ? "name or the text" : "path");

    const bool taken = take(question, input, failure);
    flush_warnings(question->walsim);
    return taken;
}

bool walsim_read(walsim_question_t *question, const char *path, walsim_error_t *error)
{
    return take_file(read_settings, question, (input_t){path, NULL}, false, error);
}

bool walsim_read_text(walsim_question_t *question, const char *name, const char *text,
                      walsim_error_t *error)
{
    return take_file(read_settings, question, (input_t){name, text}, true, error);
}

bool walsim_input(walsim_question_t *question, const char *path, walsim_error_t *error)
{
    return take_file(add_input, question, (input_t){path, NULL}, false, error);
}

bool walsim_input_text(walsim_question_t *question, const char *name, const char *text,
                       walsim_error_t *error)
{
    return take_file(add_input, question, (input_t){name, text}, true, error);
}

bool question_has_input(const question_t *question, const char *path)
{
    for (size_t i = 0; i < question->input_count; i++)
        if (question->inputs[i].text == NULL && path_is_same_file(path, question->inputs[i].path))
            return true;
    return false;
}

bool question_check_output(const question_t *question, const char *path, file_kind_t kind,
                           failure_t *failure)
{
    if (path == NULL)
        return true;
    if (question_has_input(question, path))
        return fail(failure, FAILURE_INPUT,
                    "%s is also an input, and would be lost; name another file", path);
    return overwrite_check(path, kind, question_flag(question, "force"), failure);
}

bool walsim_check_output(const walsim_question_t *question, const char *path, const char *kind,
                         walsim_error_t *error)
{
    static const file_kind_t kinds[] = {FILE_PAGE, FILE_CHART, FILE_LESSON, FILE_OTHER};
    const int index = kind != NULL ? words_find("page chart lesson other", kind) : -1;
    failure_t *failure = error != NULL ? error : &(failure_t){0};

    if (!question_exists(question, failure))
        return false;
    if (path == NULL || index < 0)
        return fail(failure, FAILURE_INPUT,
                    "walsim_check_output needs a path, and the word page, chart, lesson or other");

    const locale_t before = c_locale_enter();
    const bool is_safe = question_check_output(question, path, kinds[index], failure);
    c_locale_leave(before);
    return is_safe;
}
