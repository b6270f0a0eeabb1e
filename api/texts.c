/* The scenario files of a question, once they are text. */
#include "api/question.h"
#include "scenario/scenario_file.h"

/* What a fit or an observation has besides its settings. */
static bool read_appendices(question_t *question, const text_t *text, scenario_file_t *file,
                            failure_t *failure)
{
    const size_t costs_before = question->uncertainty.cost_count;
    observed_t observed = {0};

    if (!uncertainty_parse(&question->uncertainty, text, file->source, &file->layer, failure) ||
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
    *file = (scenario_file_t){.layer = {.origin = ORIGIN_FILE}};
    file->source = pool_copy(&file->layer.strings, source);
    if (file->source == NULL)
        return fail_no_memory(failure);

    notes_t *notes = question->study.notes;
    const bool read =
        (import != NULL
             ? import(text, file->source, &question->walsim->host, &file->layer, notes, failure)
             : layer_read_text(&file->layer, text, file->source, NULL, notes, failure)) &&
        read_appendices(question, text, file, failure);
    if (read)
        question->file_count++;
    else
        layer_free(&file->layer);
    return read;
}
