#include "cli/inputs.h"

#include "cli/scenarios.h"
#include "formats/import/import.h"
#include "formats/presets.h"
#include "formats/text_file.h"

/* The file is read only once, as it may be a pipe. */
static bool read_scenario_file(call_t *call, const char *path, layer_t *layer, failure_t *failure)
{
    const char *source = text_source_name(path);
    text_t text;

    if (!text_read(path, NULL, &text, failure))
        return false;
    bool foreign = false;
    const bool read = import_has_settings(&text, &foreign, failure) &&
                      (foreign ? import_settings(&text, source, layer, call->notes, failure)
                               : layer_read_text(layer, &text, source, call->notes, failure) &&
                                     uncertainty_parse(&call->uncertainty, &text, source, failure));
    text_free(&text);
    return read;
}

bool inputs_open(call_t *call, failure_t *failure)
{
    call->catalog = catalog_of_files(call->data_directory, NULL, call->notes, failure);
    if (call->catalog == NULL)
        return false;
    for (size_t i = 0; i < call->scenario_file_count; i++)
        if (!read_scenario_file(call, call->scenario_paths[i], &call->scenario_files[i], failure))
            return false;
    if (!call_sets(call, SETTING_WAL_BUFFERS))
        for (size_t i = 0; i < call->scenario_file_count; i++)
            import_note_unset_ring(&call->scenario_files[i],
                                   text_source_name(call->scenario_paths[i]), call->notes);
    return true;
}

void inputs_close(call_t *call)
{
    uncertainty_free(&call->uncertainty);
    if (call->catalog != NULL)
        catalog_close(call->catalog);
}
