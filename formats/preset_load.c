#include "formats/preset_load.h"

#include <string.h>

#include "base/io/text_file.h"
#include "formats/import/convert.h"
#include "formats/topology/topology.h"
#include "scenario/script.h"

/* Takes other tools' accounts of a machine, or this host's when `surveys` is NULL. */
static bool read_topology(const walsim_host_t *host, catalog_t *catalog, const surveys_t *surveys,
                          layer_t *settings, failure_t *failure)
{
    cost_choice_t costs = {.directory = host->data_directory};
    notes_t *notes = catalog_notes(catalog);
    const bool ok = surveys == NULL
                        ? topology_of_host(settings, &costs, notes, failure)
                        : topology_of_surveys(surveys, settings, &costs, notes, failure);
    if (!ok || *costs.preset == '\0')
        return ok;
    const preset_t *similar =
        catalog_get(catalog, PRESET_MACHINE, costs.preset, (place_t){0}, failure);
    return similar != NULL && topology_borrow_costs(settings, &similar->settings, failure);
}

/* A mail with lscpu's output may have a disk's figures or a container's quota too. */
static bool append_devices(const findings_t *findings, layer_t *settings, failure_t *failure)
{
    for (const finding_t *each = findings->items; each < findings->items + findings->count; each++)
        for (size_t i = 0; i < each->settings.count; i++)
            if (setting(each->settings.assignments[i].id)->group == GROUP_MACHINE &&
                !layer_append(settings, each->settings.assignments[i], failure))
                return false;
    return true;
}

static bool read_machine(const walsim_host_t *host, catalog_t *catalog, const text_t *text,
                         const char *source, preset_t *preset, failure_t *failure)
{
    findings_t findings = {.host.encoding = host->encoding};
    notes_t *notes = catalog_notes(catalog);
    notes_t remarks = {0};
    surveys_t surveys = {0};
    bool ok = findings_search(&findings, text, source, &remarks, failure) &&
              convert_to_surveys(&findings, &surveys, failure);

    for (const char *remark; surveys.count > 0 && (remark = notes_take(&remarks)) != NULL;)
        notes_add(notes, "%s", remark);
    if (ok && surveys.count > 0)
        ok = read_topology(host, catalog, &surveys, &preset->settings, failure) &&
             append_devices(&findings, &preset->settings, failure);
    else if (ok && findings.count > 0 &&
             (findings.items[0].kind != FINDING_SETTINGS || !findings.items[0].is_file))
        ok = fail(failure, FAILURE_INPUT,
                  "%s: describes no machine, as it has %s and no processor; it can be given to "
                  "--scenario",
                  source, findings.items[0].tool);
    else if (ok)
        ok = machine_file_read(text, source, preset, notes, failure);
    notes_free(&remarks);
    findings_free(&findings);
    return ok;
}

bool preset_load(const walsim_host_t *host, catalog_t *catalog, preset_kind_t kind,
                 const location_t *location, preset_t *preset, failure_t *failure)
{
    const char *given = location->text;
    const char *source = given != NULL ? preset->name : text_source_name(location->path);
    text_t text;

    if (location->kind == LOCATION_HOST)
        return read_topology(host, catalog, NULL, &preset->settings, failure);
    if (given != NULL ? !text_decode(given, strlen(given), NULL, source, &text, failure)
                      : !text_read(location->path, host->encoding, &text, failure))
        return false;
    const bool ok = kind == PRESET_WORKLOAD
                        ? script_read(&text, source, preset, catalog_notes(catalog), failure)
                        : read_machine(host, catalog, &text, source, preset, failure);
    text_free(&text);
    return ok;
}
