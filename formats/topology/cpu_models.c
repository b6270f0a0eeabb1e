/* Looks a processor up in the file cpu-models. See cpu_models.h. */
#include "formats/topology/cpu_models.h"

#include <fnmatch.h>
#include <glib.h>

static bool matches(span_t patterns, const survey_t *survey)
{
    for (span_t piece; span_split(&patterns, "|", &piece);) {
        char pattern[SURVEY_NAME_SIZE];
        span_copy(piece, pattern, sizeof pattern);
        if (*pattern && (fnmatch(pattern, survey->model, 0) == 0 ||
                         fnmatch(pattern, survey->signature, 0) == 0))
            return true;
    }
    return false;
}

static bool search(const paste_t *paste, const survey_t *survey, cpu_model_t *model,
                   failure_t *failure)
{
    for (const char *line = paste->text; *line; line = next_line(line)) {
        if (*line == '#' || *line == '\n')
            continue;
        span_t preset = {line, scan(line, "%w", NULL)};
        double numbers[2] = {0};
        const char *patterns = scan(preset.end, " -| %d/%dMB", numbers);
        if (!patterns)
            return paste_fail(paste, line, failure,
                              "expected a preset, an L3 such as 8/32MB or -, and patterns");
        if (matches(span_line(patterns), survey)) {
            span_copy(preset, model->preset, sizeof model->preset);
            model->l3_cores = survey_count(numbers[0]);
            model->l3_size = numbers[1] * MEGABYTE;
            break;
        }
    }
    return true;
}

bool cpu_model_find(const char *directory, const survey_t *survey, cpu_model_t *model,
                    failure_t *failure)
{
    *model = (cpu_model_t){0};
    if (!*survey->model && !*survey->signature)
        return true;
    g_autofree char *path = g_build_filename(directory, "cpu-models", NULL);
    text_t text;
    if (!text_read(path, NULL, &text, failure))
        return false;
    paste_t paste = paste_of(&text, path);
    text_free(&text);
    bool searched = search(&paste, survey, model, failure);
    paste_free(&paste);
    return searched;
}
