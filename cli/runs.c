#include "cli/runs.h"

#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "formats/import/import.h"
#include "formats/text_file.h"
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

bool call_about_runs(call_t *call, runs_t *runs, failure_t *failure)
{
    if (!runs_read(call->operands[0], call->walsim->host.encoding, RUNS_SETTINGS_ONLY, runs,
                   call->notes, failure))
        return false;
    call->question->listed = runs_listed(runs);
    return true;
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

    if (!question_add_text(question, text, source, NULL, failure))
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

bool read_measured_runs(const call_t *call, const char *path, runs_t *runs, notes_t *notes,
                        failure_t *failure)
{
    const char *source = text_source_name(path);
    text_t text;

    *runs = (runs_t){0};
    if (!text_read(path, call->walsim->host.encoding, &text, failure))
        return false;

    observed_t observed = {0};
    bool foreign = false;
    bool ok = strstr(text.bytes, "[observed]") == NULL ||
              observed_parse(&observed, &text, source, failure);

    if (ok && observed.tps > 0)
        ok = read_observation(call->question, &text, source, &observed, runs, failure);
    else if (ok)
        ok = import_has_runs(&text, &foreign, failure) &&
             (foreign ? import_runs(&text, source, runs, notes, failure)
                      : runs_parse(&text, source, RUNS_WITH_MEASUREMENTS, runs, notes, failure));
    text_free(&text);
    return ok;
}

bool call_points(call_t *call, const runs_t *files, size_t file_count, rows_t rows,
                 points_t *points, failure_t *failure)
{
    point_source_t source = {.catalog = call->walsim->catalog, .rows = rows};
    const layer_t **layers = question_layers(call->question, 0, &source.layer_count, failure);

    source.layers = layers;
    bool ok =
        layers != NULL && points_gather(&source, files, file_count, points, call->notes, failure);
    free(layers);
    return ok;
}

static void announce(void *context, const char *stage)
{
    handle_announce(context, "%s", stage);
}

simulator_t call_simulator(call_t *call)
{
    return (simulator_t){.run = study_run,
                         .options = study_plainly(call->question->study),
                         .announce = announce,
                         .announce_context = call->walsim};
}
