/* All of this folder that opens a file. */
#include <string.h>

#include "api/question.h"
#include "base/c_locale.h"
#include "base/spelling.h"
#include "formats/import/import.h"
#include "formats/path.h"
#include "formats/presets.h"
#include "formats/runs/runs.h"
#include "formats/scan.h"
#include "formats/text_file.h"
#include "scenario/postgres_names.h"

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

/* By its name, or by a parameter of PostgreSQL's that walsim has no use for. */
static bool is_server_conf(const text_t *text, const char *source)
{
    setting_id_t id = 0;

    for (const char *line = text->bytes; *line != '\0'; line = next_line(line)) {
        const char *start = line + strspn(line, " \t");
        const word_t name = word_of(start, strspn(start, NAME_CHARACTERS));

        if (*name.text != '\0' && !setting_find(name.text, &id) && is_postgres_name(name.text))
            return true;
    }
    return strstr(path_name(source), "postgresql") != NULL &&
           strstr(path_name(source), ".conf") != NULL;
}

static bool read_file(question_t *question, const text_t *text, scenario_file_t *file,
                      failure_t *failure)
{
    notes_t *notes = question->study.notes;
    bool foreign = false;

    if (!import_has_settings(text, &foreign, failure))
        return false;
    file->layer.is_servers = is_server_conf(text, file->source);
    if (foreign)
        return import_settings(text, file->source, &file->layer, notes, failure);
    return layer_read_text(&file->layer, text, file->source, notes, failure) &&
           uncertainty_parse(&question->uncertainty, text, file->source, failure) &&
           observed_parse(&question->hints.observed, text, file->source, failure);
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

/* walsim's defaults for these are large enough not to matter, and a server's are not. */
static void note_unset(const question_t *question, const scenario_file_t *file, setting_id_t id,
                       const char *servers)
{
    if (file->layer.is_servers && !question_sets(question, id))
        notes_add(question->study.notes,
                  "%s: %s is not set, so it is taken as %s, too large to matter; a server's "
                  "default is %s, which %s=%s gives",
                  file->source, setting(id)->name,
                  value_format(setting(id), setting(id)->initial).text, servers,
                  dashed(setting(id)->name).text, servers);
}

void question_note_files(const question_t *question)
{
    for (size_t i = 0; i < question->file_count; i++) {
        const scenario_file_t *file = &question->files[i];

        if (!question_sets(question, SETTING_WAL_BUFFERS))
            import_note_unset_ring(&file->layer, file->source, question->study.notes);
        note_unset(question, file, SETTING_SHARED_BUFFERS, "128MB");
        note_unset(question, file, SETTING_MAX_WAL_SIZE, "1GB");
    }
}
