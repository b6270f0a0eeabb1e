/* walsim_list: what there is to choose from, with units, defaults and sources. */
#include <math.h>
#include <string.h>

#include "api/columns.h"
#include "api/handle.h"
#include "base/c_locale.h"
#include "base/io/path.h"
#include "base/io/text_file.h"
#include "formats/table/cut.h"
#include "scenario/instance.h"
#include "scenario/step_syntax.h"

enum {
    SUMMARY_SIZE = 4096
};

static const char *const type_names[] = {
    [TYPE_NAME] = "name",       [TYPE_INTEGER] = "integer", [TYPE_REAL] = "real",
    [TYPE_BOOLEAN] = "boolean", [TYPE_CHOICE] = "choice",   [TYPE_TIME] = "time",
    [TYPE_BYTES] = "size",      [TYPE_RATE] = "rate",
};

static const char *const group_names[] = {
    [GROUP_BENCHMARK] = "benchmark", [GROUP_BUILD] = "build",     [GROUP_SERVER] = "server",
    [GROUP_WORKLOAD] = "workload",   [GROUP_MACHINE] = "machine",
};

/* For a time or a size, the unit of a number that is written without one. */
static spelling_t unit_of(const setting_t *kind)
{
    spelling_t unit = {0};

    if (kind->unit != NULL)
        append_text(unit.text, sizeof unit.text, "%s", kind->unit);
    else if (kind->type == TYPE_RATE)
        append_text(unit.text, sizeof unit.text, "B/s");
    else if (kind->type == TYPE_BYTES && kind->bare == 1)
        append_text(unit.text, sizeof unit.text, "B");
    else if (kind->bare > 0)
        append_text(unit.text, sizeof unit.text, "%s", value_format(kind, kind->bare).text);
    /* As pg_settings has it: 8kB, but ms. */
    if (unit.text[0] == '1')
        memmove(unit.text, unit.text + 1, strlen(unit.text));
    return unit;
}

static cell_t limit(const setting_t *kind, setting_id_t id, double value)
{
    const bool numeric =
        kind->type != TYPE_NAME && kind->type != TYPE_BOOLEAN && kind->type != TYPE_CHOICE;
    return cell_value(id, numeric ? value : NAN);
}

/* A switch lists its words only if it has more than on and off. */
static phrase_t choices_of(const setting_t *kind)
{
    phrase_t words = {""};

    if (kind->also_on != NULL)
        append_text(words.text, sizeof words.text, "on off %s", kind->also_on);
    else if (kind->choices != NULL)
        append_text(words.text, sizeof words.text, "%s", kind->choices);
    return words;
}

static void put_setting(walsim_table_t *table, setting_id_t id)
{
    const setting_t *kind = setting(id);
    const char *words = kind->derived != NULL ? kind->derived : kind->initial_name;

    table_add_row(table);
    table_put(table, "name", cell_text(kind->name));
    table_put(table, "group", cell_text(group_names[kind->group]));
    table_put(table, "type", cell_text(type_names[kind->type]));
    table_put(table, "unit", cell_text_if_any(unit_of(kind).text));
    table_put(table, "default",
              cell_text(words != NULL ? words : value_format(kind, kind->initial).text));
    table_put(table, "derived", cell_flag(kind->derived != NULL));
    table_put(table, "min", limit(kind, id, kind->min));
    table_put(table, "max", limit(kind, id, kind->max));
    table_put(table, "choices", cell_text_if_any(choices_of(kind).text));
    table_put(table, "aliases", cell_text(kind->aliases));
    table_put(table, "prior", cell_exact(kind->prior > 1 ? kind->prior : NAN));
    table_put(table, "description", cell_text(kind->help));
    table_put(table, "source", cell_text(kind->source));
}

static void put_machine(walsim_table_t *table, const scenario_t *scenario)
{
    static const setting_id_t shape[] = {SETTING_SOCKETS, SETTING_CORES_PER_SOCKET,
                                         SETTING_THREADS_PER_CORE};
    spelling_t text = {0};

    for (size_t i = 0; i < sizeof shape / sizeof *shape; i++)
        append_text(text.text, sizeof text.text, "%s%d", i > 0 ? "x" : "",
                    scenario_int(scenario, shape[i]));
    table_put(table, "shape", cell_text(text.text));
    table_put(table, "cpus", cell_exact(scenario_cpus(scenario)));

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (setting(id)->group == GROUP_MACHINE)
            table_put(table, setting(id)->name, cell_setting(scenario, id));
}

/* The column `defaults` sums up what a workload says of its size, and leaves out its costs. */
static void put_workload(walsim_table_t *table, const layer_t *settings)
{
    char sizes[SUMMARY_SIZE] = "";

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *given = layer_find(settings, id);
        const cell_t cell = cell_value(id, given != NULL ? given->value : NAN);
        if (setting(id)->group == GROUP_WORKLOAD || given != NULL)
            table_put(table, setting(id)->name, cell);
        if (given != NULL && setting(id)->prior <= 1)
            append_text(sizes, sizeof sizes, "%s%s=%s", *sizes != '\0' ? " " : "",
                        setting(id)->name, cell_for_people(cell).text);
    }
    table_put(table, "defaults", cell_text(sizes));
}

static void put_sources(walsim_table_t *table, const layer_t *settings)
{
    char sources[SUMMARY_SIZE] = "";
    for (size_t i = 0; i < settings->count; i++) {
        const assignment_t *given = &settings->assignments[i];
        if (*given->comment != '\0')
            append_text(sources, sizeof sources, "%s%s: %s", *sources != '\0' ? " | " : "",
                        setting(given->id)->name, given->comment);
    }
    table_put(table, "sources", cell_text(sources));
}

static bool resolve_preset(walsim_t *walsim, preset_kind_t kind, const char *name,
                           scenario_t *scenario, failure_t *failure)
{
    const setting_id_t id = kind == PRESET_MACHINE ? SETTING_MACHINE : SETTING_WORKLOAD;
    layer_t layer = {.origin = ORIGIN_OPTION};
    const bool resolved =
        layer_add(&layer, id, name, (place_t){"list", 0}, failure) &&
        scenario_resolve(walsim->catalog, &(const layer_t *){&layer}, 1, scenario, failure);
    layer_free(&layer);
    return resolved;
}

static bool put_presets(walsim_t *walsim, preset_kind_t kind, walsim_table_t *table,
                        failure_t *failure)
{
    const preset_t *const *presets = NULL;
    size_t count = 0;

    if (!catalog_list(walsim->catalog, kind, &presets, &count, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        scenario_t scenario;
        if (!resolve_preset(walsim, kind, presets[i]->name, &scenario, failure))
            return false;
        table_add_row(table);
        table_put(table, "name", cell_text(presets[i]->name));
        if (kind == PRESET_MACHINE)
            put_machine(table, &scenario);
        else
            put_workload(table, &presets[i]->settings);
        table_put(table, "description", cell_text(presets[i]->description));
        put_sources(table, &presets[i]->settings);
    }
    return true;
}

/* Every figure of one preset, with where it comes from. */
static bool put_figures(walsim_t *walsim, preset_kind_t kind, const char *name,
                        walsim_table_t *table, failure_t *failure)
{
    const setting_group_t group = kind == PRESET_MACHINE ? GROUP_MACHINE : GROUP_WORKLOAD;
    const preset_t *preset =
        catalog_get(walsim->catalog, kind, name, (place_t){"list", 0}, failure);
    scenario_t scenario;

    if (preset == NULL || !resolve_preset(walsim, kind, name, &scenario, failure))
        return false;

    const assignment_t *under = layer_find(&preset->settings, SETTING_MACHINE);
    const preset_t *base =
        under != NULL ? catalog_get(walsim->catalog, kind, under->name, under->place, failure)
                      : NULL;
    for (setting_id_t id = SETTING_MACHINE + 1; id < SETTING_COUNT; id++) {
        const assignment_t *given = layer_find(&preset->settings, id);
        if (given == NULL && base != NULL)
            given = layer_find(&base->settings, id);
        const char *source = setting(id)->source;
        char fallback[SUMMARY_SIZE] = "the default";
        if (given == NULL && setting(id)->group != group)
            continue;
        if (source != NULL)
            append_text(fallback, sizeof fallback, "; %s", source);
        table_add_row(table);
        table_put(table, "name", cell_text(setting(id)->name));
        table_put(table, "value", cell_setting(&scenario, id));
        table_put(table, "source", cell_text(given != NULL ? given->comment : fallback));
    }
    return true;
}

static void put_instances(walsim_table_t *table)
{
    instance_t each;

    for (int i = 0; instance_at(i, &each); i++) {
        const shape_t *shape = &each.shape;

        table_add_row(table);
        table_put(table, "name", cell_text(shape->name.text));
        table_put(table, "shape", cell_text(shape_format(shape).text));
        table_put(table, "cpus",
                  cell_exact(shape->sockets * shape->cores_per_socket * shape->threads_per_core));
        table_put(table, "cpu_ghz", cell_fixed(each.ghz, 1));
        table_put(table, "preset", cell_text(each.preset));
        table_put(table, "description", cell_text(each.processor));
    }
}

static void put_entry(walsim_table_t *table, const char *name, const char *meaning)
{
    table_add_row(table);
    table_put(table, "name", cell_text(name));
    table_put(table, "description", cell_text(meaning));
}

static void put_columns(walsim_table_t *table)
{
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        put_entry(table, metric_name(metric), metric_meaning(metric));
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++) {
        char name[SUMMARY_SIZE] = "bottleneck = ";
        append_text(name, sizeof name, "%s", cause_name(cause));
        put_entry(table, name, cause_phrase(cause));
    }
}

static void put_steps(walsim_table_t *table)
{
    for (size_t i = 0; step_syntax_at(i) != NULL; i++)
        put_entry(table, step_syntax_at(i)->usage, step_syntax_at(i)->help);
}

/* The glossary. `pattern` is a regular expression that finds the term in a text, or is empty. */
static bool put_terms(const walsim_t *walsim, walsim_table_t *table, failure_t *failure)
{
    text_t text;

    if (!text_read(path_in(walsim->host.data_directory, "glossary.csv").text, NULL, &text, failure))
        return false;
    for (const char *line = next_line(text.bytes); *line != '\0'; line = next_line(line)) {
        g_auto(table_row_t) row = table_cut(span_line(line), ",", QUOTES_IN_LINE);

        put_entry(table, table_cell(&row, 0), table_cell(&row, 2));
        table_put(table, "pattern", cell_text_if_any(table_cell(&row, 1)));
    }
    text_free(&text);
    return true;
}

static bool put_all_settings(const char *name, walsim_table_t *table, failure_t *failure)
{
    setting_id_t only = 0;

    if (name != NULL && !setting_lookup(name, &only, failure))
        return false;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (name == NULL || id == only)
            put_setting(table, id);
    return true;
}

static bool put_list(walsim_t *walsim, const char *what, const char *name, walsim_table_t *table,
                     failure_t *failure)
{
    static const char lists[] = "settings machines instances workloads columns steps terms";
    const preset_kind_t kind = same_name(what, "workloads") ? PRESET_WORKLOAD : PRESET_MACHINE;

    if (words_find(lists, what) < 0)
        return fail(failure, FAILURE_INPUT, "there are lists of %s, but none of \"%s\"",
                    words_phrase(lists).text, what);
    if (same_name(what, "settings"))
        return put_all_settings(name, table, failure);
    if (name != NULL && words_find("columns steps terms", what) >= 0)
        return fail(failure, FAILURE_INPUT, "list %s takes no name", what);
    if (name != NULL)
        return handle_exists(walsim, failure) && put_figures(walsim, kind, name, table, failure);
    if (same_name(what, "columns"))
        put_columns(table);
    else if (same_name(what, "steps"))
        put_steps(table);
    else if (same_name(what, "instances"))
        put_instances(table);
    else
        return handle_exists(walsim, failure) &&
               (same_name(what, "terms") ? put_terms(walsim, table, failure)
                                         : put_presets(walsim, kind, table, failure));
    return true;
}

walsim_answer_t *walsim_list(walsim_t *walsim, const char *what, const char *name,
                             walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};
    const locale_t before = c_locale_enter();
    walsim_table_t *table = calloc(1, sizeof *table);
    const bool listed = (table != NULL || fail_no_memory(failure)) &&
                        put_list(walsim, what != NULL ? what : "", name, table, failure) &&
                        (table_is_whole(table) || fail_no_memory(failure));

    c_locale_leave(before);
    if (walsim != NULL)
        flush_warnings(walsim);
    if (listed)
        return table;
    walsim_answer_free(table);
    return NULL;
}
