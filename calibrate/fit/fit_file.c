/*
 * Besides the costs, the file has the settings of the busiest point, so that by itself it asks
 * about what was measured. It has only those that every point was given: a row that left a setting
 * to its default must still get the default when it is predicted with this file.
 */
#include "calibrate/fit/fit_file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/io/output_file.h"
#include "scenario/costs.h"

typedef struct {
    const fit_t *fit;
    catalog_t *catalog;
    const char *path;
    FILE *stream;
} writer_t;

static section_kind_t section_of(setting_id_t id)
{
    if (setting(id)->group == GROUP_MACHINE)
        return SECTION_MACHINE;
    return setting(id)->group == GROUP_WORKLOAD ? SECTION_WORKLOAD : SECTION_NONE;
}

static const char *owner_of(const point_t *point, section_kind_t kind)
{
    return kind == SECTION_WORKLOAD ? point->scenario.workload : point->scenario.machine;
}

static bool in_section(const point_t *point, section_t section)
{
    return section.kind == SECTION_NONE || strcmp(owner_of(point, section.kind), section.name) == 0;
}

/* Whether the file `name` in the directory of `neighbour` is the preset. Leaves its full path. */
static bool lies_beside(const writer_t *writer, const preset_t *preset, const char *neighbour,
                        char full[PATH_MAX])
{
    const char *slash = strrchr(neighbour, '/');
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%.*s%s", slash != NULL ? (int)(slash + 1 - neighbour) : 0,
             neighbour, preset->name);
    return realpath(path, full) != NULL &&
           catalog_name_means(writer->catalog, full, (place_t){0}, preset);
}

/* A user's own file needs its full path, unless its name leads to it from the FIT file too. */
static void write_owner(const writer_t *writer, const point_t *point, section_kind_t kind)
{
    const char *name = owner_of(point, kind);
    char full[PATH_MAX];
    failure_t ignored;
    const preset_t *preset =
        catalog_get(writer->catalog, kind == SECTION_WORKLOAD ? PRESET_WORKLOAD : PRESET_MACHINE,
                    name, point->place, &ignored);

    if (preset != NULL && !lies_beside(writer, preset, writer->path, full) &&
        (lies_beside(writer, preset, point->place.source, full) ||
         lies_beside(writer, preset, "", full)))
        name = full;
    owner_write(name, writer->stream);
}

/* These two would stand in the way of asking about other numbers of clients. */
static bool follows_clients(const scenario_t *scenario, setting_id_t id)
{
    return id == SETTING_MAX_CONNECTIONS ||
           (id == SETTING_CLIENT_THREADS &&
            scenario->value[id] == scenario->value[SETTING_CLIENTS]);
}

/* The busiest point of a section if all its points were given the setting, or else NULL. */
static const point_t *point_to_quote(const fit_t *fit, section_t section, setting_id_t id)
{
    const point_t *busiest = NULL;

    for (const point_t *point = fit->points; point < fit->points + fit->point_count; point++) {
        if (!in_section(point, section))
            continue;
        if (!setting_is_given(&point->scenario, id))
            return NULL;
        if (busiest == NULL || point_is_busier(point, busiest))
            busiest = point;
    }
    return busiest != NULL && !follows_clients(&busiest->scenario, id) ? busiest : NULL;
}

static void write_given(const writer_t *writer, section_t section)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const point_t *point = point_to_quote(writer->fit, section, id);

        if (point == NULL || section_of(id) != section.kind)
            continue;
        fprintf(writer->stream, "%s = ", setting(id)->name);
        if (setting(id)->type == TYPE_NAME)
            write_owner(writer, point, id == SETTING_MACHINE ? SECTION_MACHINE : SECTION_WORKLOAD);
        else
            fputs(scenario_format(&point->scenario, id).text, writer->stream);
        fputs(setting_is_cost(id) ? "  # given\n" : "\n", writer->stream);
    }
}

static void write_section(const writer_t *writer, const point_t *first, section_kind_t kind)
{
    const fit_t *fit = writer->fit;
    section_t section = {kind, owner_of(first, kind)};

    fprintf(writer->stream, "\n[%s ", kind == SECTION_MACHINE ? "machine" : "workload");
    write_owner(writer, first, kind);
    fputs("]\n", writer->stream);
    write_given(writer, section);
    for (size_t j = 0; j < fit->uncertainty.cost_count; j++) {
        const fitted_cost_t *cost = &fit->uncertainty.costs[j];
        const setting_t *entry = setting(cost->id);

        if (section_of(cost->id) == kind && strcmp(cost->owner, section.name) == 0)
            fprintf(writer->stream, "%s = %s  # %s: %s to %s\n", entry->name,
                    value_format(entry, cost->value).text, support_name(fit->history[j].support),
                    value_format(entry, cost_interval_low(cost)).text,
                    value_format(entry, cost_interval_high(cost)).text);
    }
}

static void write_sections(const writer_t *writer, section_kind_t kind)
{
    const point_t *points = writer->fit->points;

    for (size_t i = 0; i < writer->fit->point_count; i++) {
        size_t first = 0;

        while (!in_section(&points[first], (section_t){kind, owner_of(&points[i], kind)}))
            first++;
        if (first == i)
            write_section(writer, &points[i], kind);
    }
}

void fit_write(const fit_t *fit, catalog_t *catalog, const char *path, FILE *stream)
{
    writer_t writer = {fit, catalog, path, stream};
    fprintf(
        stream,
        "# Costs that walsim calibrate fitted to %zu measured point%s. Use them with --scenario.\n"
        "# Beside each stand what the runs did to it, and its 95%% interval.\n"
        "format_version = %d\n\n"
        "# The settings of the measured point with the most clients. Rows and options override "
        "them.\n",
        fit->point_count, fit->point_count == 1 ? "" : "s", FILE_FORMAT_VERSION);
    write_given(&writer, (section_t){SECTION_NONE, ""});
    write_sections(&writer, SECTION_MACHINE);
    write_sections(&writer, SECTION_WORKLOAD);
    fputc('\n', stream);
    uncertainty_write(&fit->uncertainty, stream);
}

bool fit_file_write(const fit_t *fit, catalog_t *catalog, const char *path, failure_t *failure)
{
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    fit_write(fit, catalog, path, file.stream);
    return output_file_commit(&file, failure);
}
