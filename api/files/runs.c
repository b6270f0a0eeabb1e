#include "api/files/runs.h"

#include <stdlib.h>
#include <string.h>

#include "base/io/text_file.h"

#include "formats/import/convert.h"
#include "formats/import/import.h"
#include "scenario/costs.h"

setting_list_t runs_settings(const runs_t *runs)
{
    setting_list_t settings = {0};
    for (size_t i = 0; i < runs->column_count; i++)
        setting_list_add(&settings, runs->columns[i]);
    return settings;
}

/* A failure names the row. */
static bool resolve_row(const question_t *question, const void *context, size_t row,
                        scenario_t *scenario, failure_t *failure)
{
    const runs_t *runs = context;

    if (question_resolve(question, &runs->rows[row].settings, scenario, failure))
        return true;
    return strncmp(failure->message, runs->source, strlen(runs->source)) != 0 &&
           fail_at_place(failure, (place_t){runs->source, runs->rows[row].line});
}

listed_t runs_listed(const runs_t *runs)
{
    return (listed_t){runs->row_count, resolve_row, runs, runs_settings(runs)};
}

bool question_about_runs(question_t *question, runs_t *runs, failure_t *failure)
{
    text_t text;

    if (!input_read(question, question->inputs, &text, failure))
        return false;

    const bool read = runs_parse(&text, input_name(question->inputs), RUNS_SETTINGS_ONLY, runs,
                                 question->study.notes, failure);
    text_free(&text);
    if (read)
        question->listed = runs_listed(runs);
    return read;
}

/* A cost that observe worked out is where a fit starts. One that it was given stays fixed. */
static bool split_costs(const layer_t *all, layer_t *fixed, layer_t *starts, failure_t *failure)
{
    for (const assignment_t *each = all->assignments; each < all->assignments + all->count; each++)
        if (!layer_append(setting_is_cost(each->id) && strcmp(each->comment, "given") != 0 ? starts
                                                                                           : fixed,
                          *each, failure))
            return false;
    return true;
}

/* An observation is one run. Its starting costs become one more file of the question's. */
static bool read_observation(question_t *question, const text_t *text, const char *source,
                             const observed_t *observed, runs_t *runs, failure_t *failure)
{
    const evidence_t evidence = evidence_of_observed(observed);

    if (!question_add_observation(question, text, source, observed, failure))
        return false;
    *runs = (runs_t){.source = strdup(source), .rows = malloc(sizeof(run_t))};
    if (runs->source == NULL || runs->rows == NULL)
        return fail_no_memory(failure);
    runs->rows[runs->row_count++] = run_empty(1);
    memcpy(runs->rows->metric, evidence.metric, sizeof evidence.metric);

    scenario_file_t *file = &question->files[question->file_count - 1];
    layer_t all = file->layer;
    file->layer = (layer_t){.origin = ORIGIN_PRESET};
    file->source = pool_copy(&file->layer.strings, source);

    const bool split = (file->source != NULL || fail_no_memory(failure)) &&
                       split_costs(&all, &runs->rows->settings, &file->layer, failure);
    layer_free(&all);
    return split;
}

/* Fills `runs` if the file is walsim's own. Else appends what it holds to the findings. */
static bool read_input(question_t *question, const input_t *input, findings_t *findings,
                       runs_t *runs, notes_t *notes, failure_t *failure)
{
    const char *source = input_name(input);
    const size_t before = findings->count;
    observed_t observed = {0};
    text_t text;

    *runs = (runs_t){0};
    if (!input_read(question, input, &text, failure))
        return false;

    bool ok = observed_parse(&observed, &text, source, failure);
    if (ok && observed.tps > 0)
        ok = read_observation(question, &text, source, &observed, runs, failure);
    else if (ok)
        ok = import_unless_runs_file(findings, &text, source, notes, failure) &&
             (findings->count > before ||
              runs_parse(&text, source, RUNS_WITH_MEASUREMENTS, runs, notes, failure));
    text_free(&text);
    return ok;
}

/* Those of one file, which still belong to `all`. */
static findings_t findings_of_file(const findings_t *all, size_t first, size_t end)
{
    return (findings_t){.items = all->items + first,
                        .count = end - first,
                        .host = all->host,
                        .missing = all->missing};
}

/* A file without a run, such as a postgresql.conf, tells of the runs in the others, as in import.
 */
static bool convert_files(const findings_t *all, const GArray *ends, runs_t *files, size_t *count,
                          notes_t *notes, failure_t *failure)
{
    const size_t *end = &g_array_index(ends, size_t, 0);
    bool are_apart = true;

    for (guint i = 0; i < ends->len; i++) {
        const findings_t own = findings_of_file(all, i > 0 ? end[i - 1] : 0, end[i]);
        are_apart &= findings_count(&own, FINDING_RUN) > 0;
    }
    for (guint i = 0; i < (are_apart ? ends->len : 1); i++) {
        const findings_t own =
            are_apart ? findings_of_file(all, i > 0 ? end[i - 1] : 0, end[i]) : *all;

        if (!convert_to_runs(&own, &files[*count], notes, failure))
            return false;
        ++*count;
    }
    return true;
}

bool read_measured_runs(question_t *question, const input_t *inputs, size_t count, runs_t *files,
                        size_t *file_count, notes_t *notes, failure_t *failure)
{
    findings_t findings = {.host = question->walsim->host};
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(size_t));
    bool ok = true;

    *file_count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_input(question, &inputs[i], &findings, &files[*file_count], notes, failure);
        if (files[*file_count].source != NULL)
            ++*file_count;
        else
            g_array_append_val(ends, findings.count);
    }
    ok =
        ok && (ends->len == 0 || convert_files(&findings, ends, files, file_count, notes, failure));
    findings_free(&findings);
    return ok;
}

bool question_points(const question_t *question, const runs_t *files, size_t file_count,
                     rows_t rows, points_t *points, failure_t *failure)
{
    point_source_t source = {.catalog = question->walsim->catalog, .rows = rows};
    const layer_t **layers = question_layers(question, 0, &source.layer_count, failure);

    source.layers = layers;
    bool ok = layers != NULL &&
              points_gather(&source, files, file_count, points, question->study.notes, failure);
    free(layers);
    return ok;
}

static void announce(void *context, const char *stage)
{
    handle_announce(context, "%s", stage);
}

simulator_t question_simulator(const question_t *question)
{
    return (simulator_t){.run = study_run,
                         .options = study_without_fit(question->study),
                         .announce = announce,
                         .announce_context = question->walsim};
}
