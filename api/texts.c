/* The scenario files of a question, once they are text. */
#include "api/question.h"
#include "scenario/scenario_file.h"

/* The observation is in the file that is about to be counted. */
static void take_observation(question_t *question, const observed_t *observed)
{
    question->observed = *observed;
    question->observed_files = question->file_count + 1;
    question->study.is_observed = true;
}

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
    if (observed.tps > 0)
        take_observation(question, &observed);
    return true;
}

/* Reads the settings into the place after the last file. If it succeeds, the caller counts that. */
static bool read_settings(question_t *question, const text_t *text, const char *source,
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
    if (import != NULL
            ? import(text, file->source, &question->walsim->host, &file->layer, notes, failure)
            : layer_read_text(&file->layer, text, file->source, NULL, notes, failure))
        return true;
    layer_free(&file->layer);
    return false;
}

bool question_add_text(question_t *question, const text_t *text, const char *source,
                       importer_t import, failure_t *failure)
{
    if (!read_settings(question, text, source, import, failure))
        return false;

    scenario_file_t *file = &question->files[question->file_count];
    if (!read_appendices(question, text, file, failure)) {
        layer_free(&file->layer);
        return false;
    }
    question->file_count++;
    return true;
}

bool question_add_observation(question_t *question, const text_t *text, const char *source,
                              const observed_t *observed, failure_t *failure)
{
    if (!read_settings(question, text, source, NULL, failure))
        return false;
    take_observation(question, observed);
    question->file_count++;
    return true;
}
