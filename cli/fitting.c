#include "cli/fitting.h"

#include <stdlib.h>

#include "cli/scenarios.h"
#include "formats/import/import.h"
#include "formats/text_file.h"

bool read_measured_runs(const char *path, runs_t *runs, notes_t *notes, failure_t *failure)
{
    const char *source = text_source_name(path);
    text_t text;

    *runs = (runs_t){0};
    if (!text_read(path, NULL, &text, failure))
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
    point_source_t source = {.catalog = call->catalog, .rows = rows};
    const layer_t **layers = call_layers(call, 0, &source.layer_count, failure);

    source.layers = layers;
    bool ok =
        layers != NULL && points_gather(&source, files, file_count, points, call->notes, failure);
    free(layers);
    return ok;
}

static void announce(void *context, const char *stage)
{
    progress_label(context, "%s", stage);
}

simulator_t call_simulator(call_t *call)
{
    return (simulator_t){.run = study_run,
                         .options = call->study,
                         .announce = announce,
                         .announce_context = &call->progress};
}

setting_list_t point_columns(const points_t *points)
{
    setting_list_t columns = {.count = 0};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (points->count == 1 ? id == SETTING_CLIENTS || id == SETTING_LOCKS
                               : points_vary(points, id))
            setting_list_add(&columns, id);
    return columns;
}
