/* Decides whether a text is one of walsim's own files or another tool's output. See import.h. */
#include "formats/import/import.h"

#include "formats/import/convert.h"
#include "formats/runs/header.h"
#include "scenario/scenario_file.h"

/* Whether the text is a single table of runs, with no other findings that add to it. */
static bool is_runs_file(const text_t *text, const findings_t *found)
{
    const finding_t *run = findings_first(found, FINDING_RUN);

    return run == NULL ? header_has_tps(text)
                       : run->is_file && findings_count(found, FINDING_RUN) == found->count;
}

bool import_unless_runs_file(findings_t *findings, const text_t *text, const char *source,
                             notes_t *notes, failure_t *failure)
{
    findings_t trial = {.host = findings->host};
    const bool searched = findings_search(&trial, text, source, NULL, failure);
    const bool is_plain = (searched && trial.count == 0) || is_runs_file(text, &trial);

    findings_free(&trial);
    if (!searched && failure->kind == FAILURE_SYSTEM)
        return false;
    return is_plain || findings_read(findings, text, source, notes, failure);
}

bool import_settings(const text_t *text, const char *source, const walsim_host_t *host,
                     layer_t *layer, notes_t *notes, failure_t *failure)
{
    findings_t findings = {.host = *host};
    bool imported = findings_search(&findings, text, source, notes, failure);

    /* If nothing was found, the strict reader gives the most helpful error message. */
    if (imported && findings.count == 0)
        imported = layer_read_text(layer, text, source, NULL, notes, failure);
    else if (imported)
        imported = convert_machine_to_name(&findings, layer, notes, failure) &&
                   convert_to_settings(&findings, layer, notes, failure);
    findings_free(&findings);
    return imported;
}
