#include "cli/runs.h"

#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "formats/import/import.h"
#include "formats/text_file.h"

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

bool read_measured_runs(const call_t *call, const char *path, runs_t *runs, notes_t *notes,
                        failure_t *failure)
{
    const char *source = text_source_name(path);
    text_t text;

    *runs = (runs_t){0};
    if (!text_read(path, call->walsim->host.encoding, &text, failure))
        return false;

    bool foreign = false;
    bool ok = import_has_runs(&text, &foreign, failure) &&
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
