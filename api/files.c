/* All of this folder that opens a file. */
#include "api/question.h"
#include "base/c_locale.h"
#include "formats/import/import.h"
#include "formats/presets.h"
#include "formats/text_file.h"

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
    walsim_t *walsim = malloc(sizeof *walsim);

    if (walsim == NULL) {
        fail_no_memory(error);
        return NULL;
    }
    *walsim = (walsim_t){.host = host != NULL ? *host : (walsim_host_t){0}, .stage = "Simulating"};
    if (open_handle(walsim, error))
        return walsim;
    walsim_close(walsim);
    return NULL;
}

static bool read_file(question_t *question, const text_t *text, scenario_file_t *file,
                      failure_t *failure)
{
    notes_t *notes = question->study.notes;
    bool foreign = false;

    if (!import_has_settings(text, &foreign, failure))
        return false;
    if (foreign)
        return import_settings(text, file->source, &file->layer, notes, failure);
    return layer_read_text(&file->layer, text, file->source, notes, failure) &&
           uncertainty_parse(&question->uncertainty, text, file->source, failure);
}

/* The file is read only once, as it may be a pipe. */
bool walsim_read(walsim_question_t *question, const char *path, walsim_error_t *error)
{
    scenario_file_t *files =
        question != NULL ? realloc(question->files, (question->file_count + 1) * sizeof *files)
                         : NULL;
    text_t text = {0};

    if (files == NULL)
        return fail_no_memory(error);
    question->files = files;

    scenario_file_t *file = &files[question->file_count];
    *file = (scenario_file_t){.layer.origin = ORIGIN_FILE};
    file->source = pool_copy(&file->layer.strings, text_source_name(path));
    if (file->source == NULL)
        return fail_no_memory(error);

    const locale_t before = c_locale_enter();
    const bool read = text_read(path, question->walsim->host.encoding, &text, error) &&
                      read_file(question, &text, file, error);
    c_locale_leave(before);
    text_free(&text);
    if (read)
        question->file_count++;
    else
        layer_free(&file->layer);
    return read;
}

void question_note_files(const question_t *question)
{
    for (size_t i = 0; i < question->file_count; i++)
        if (!question_sets(question, SETTING_WAL_BUFFERS))
            import_note_unset_ring(&question->files[i].layer, question->files[i].source,
                                   question->study.notes);
}
