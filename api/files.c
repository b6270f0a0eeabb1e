/* All of this folder that opens a file. */

#include "api/question.h"
#include "base/c_locale.h"
#include "base/io/path.h"
#include "base/io/text_file.h"
#include "formats/import/import.h"
#include "formats/presets.h"
#include "formats/runs/runs.h"

static bool open_handle(walsim_t *walsim, failure_t *failure)
{
    walsim_host_t *host = &walsim->host;
    const char *encoding = host->encoding;

    if (encoding != NULL && !encoding_check(encoding, failure))
        return false;
    host->encoding = encoding != NULL ? pool_copy(&walsim->strings, encoding) : NULL;
    host->data_directory =
        pool_copy(&walsim->strings,
                  host->data_directory != NULL ? host->data_directory : data_directory().text);
    if (host->data_directory == NULL || (encoding != NULL && host->encoding == NULL))
        return fail_no_memory(failure);
    walsim->catalog =
        catalog_of_files(host->data_directory, host->encoding, &walsim->notes, failure);
    return walsim->catalog != NULL;
}

walsim_t *walsim_open(const walsim_host_t *host, walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};
    walsim_t *walsim = malloc(sizeof *walsim);

    if (walsim == NULL) {
        fail_no_memory(failure);
        return NULL;
    }
    *walsim = (walsim_t){.host = host != NULL ? *host : (walsim_host_t){0}, .stage = "Simulating"};
    if (open_handle(walsim, failure))
        return walsim;
    walsim_close(walsim);
    return NULL;
}

/* The file is read only once, as it may be a pipe. */
bool walsim_read(walsim_question_t *question, const char *path, walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};
    text_t text = {0};

    if (!question_exists(question, failure))
        return false;
    if (path == NULL)
        return fail(failure, FAILURE_INPUT, "the path of a file is NULL");

    const locale_t before = c_locale_enter();
    const bool read =
        text_read(path, question->walsim->host.encoding, &text, failure) &&
        question_add_text(question, &text, text_source_name(path), import_settings, failure);
    c_locale_leave(before);
    text_free(&text);
    return read;
}

bool question_read_suite(question_t *question, failure_t *failure)
{
    runs_t runs;

    if (!runs_read(path_in(question->walsim->host.data_directory, "suite.csv").text, NULL,
                   RUNS_SETTINGS_ONLY, &runs, question->study.notes, failure))
        return false;
    question->cases = calloc(runs.row_count, sizeof *question->cases);
    for (size_t i = 0; question->cases != NULL && i < runs.row_count; i++) {
        question->cases[question->case_count++] = runs.rows[i].settings;
        runs.rows[i].settings = (layer_t){0};
    }
    runs_free(&runs);
    return question->cases != NULL || fail_no_memory(failure);
}
