/* The scenario files of a question, once they are text. */
#include <string.h>

#include "api/question.h"
#include "base/spelling.h"
#include "scenario/postgres_names.h"
#include "scenario/words.h"

/* By its name, or by a parameter of PostgreSQL's that walsim has no use for. */
static bool is_server_conf(const text_t *text, const char *source)
{
    const char *file = strrchr(source, '/') != NULL ? strrchr(source, '/') : source;
    setting_id_t id = 0;

    for (const char *line = text->bytes; *line != '\0'; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n");
        const word_t name = word_of(line, strspn(line, NAME_CHARACTERS));

        if (*name.text != '\0' && !setting_find(name.text, &id) && is_postgres_name(name.text))
            return true;
    }
    return strstr(file, "postgresql") != NULL && strstr(file, ".conf") != NULL;
}

static bool read_own(question_t *question, const text_t *text, scenario_file_t *file,
                     failure_t *failure)
{
    const size_t costs_before = question->uncertainty.cost_count;
    observed_t observed = {0};

    if (!layer_read_text(&file->layer, text, file->source, question->study.notes, failure) ||
        !uncertainty_parse(&question->uncertainty, text, file->source, failure) ||
        !observed_parse(&observed, text, file->source, failure))
        return false;
    file->layer.is_fit = question->uncertainty.cost_count > costs_before;
    if (observed.tps > 0) {
        question->observed = observed;
        question->observed_files = question->file_count + 1;
        question->study.is_observed = true;
    }
    return true;
}

bool question_add_text(question_t *question, const text_t *text, const char *source,
                       importer_t import, failure_t *failure)
{
    scenario_file_t *files = realloc(question->files, (question->file_count + 1) * sizeof *files);

    if (files == NULL)
        return fail_no_memory(failure);
    question->files = files;

    scenario_file_t *file = &files[question->file_count];
    *file = (scenario_file_t){
        .layer = {.origin = ORIGIN_FILE, .is_servers = is_server_conf(text, source)}};
    file->source = pool_copy(&file->layer.strings, source);
    if (file->source == NULL)
        return fail_no_memory(failure);

    const bool read = import != NULL
                          ? import(text, file->source, &file->layer, question->study.notes, failure)
                          : read_own(question, text, file, failure);
    if (read)
        question->file_count++;
    else
        layer_free(&file->layer);
    return read;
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
            layer_note_unset_ring(&file->layer, file->source, question->study.notes);
        note_unset(question, file, SETTING_SHARED_BUFFERS, "128MB");
        note_unset(question, file, SETTING_MAX_WAL_SIZE, "1GB");
    }
}
