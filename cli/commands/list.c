#include <math.h>
#include <string.h>

#include "cli/command.h"
#include "cli/commands/list.h"
#include "cli/help.h"
#include "render/prose.h"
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

void list_put_setting(output_table_t *table, setting_id_t id)
{
    const setting_t *kind = setting(id);
    const spelling_t unit = unit_of(kind);
    const spelling_t initial = default_of(kind);
    spelling_t with_unit = initial;
    char meaning[SUMMARY_SIZE];

    if (kind->derived != NULL)
        with_unit = cell_for_people(cell_text("derived"));
    else if (kind->unit != NULL)
        append_text(with_unit.text, sizeof with_unit.text, " %s", kind->unit);
    describe_setting(kind, meaning, sizeof meaning);

    table_add_row(table);
    table_put(table, "name", "setting", cell_text(kind->name));
    table_put(table, "group", NULL, cell_text(group_names[kind->group]));
    table_put(table, "type", NULL, cell_text(type_names[kind->type]));
    table_put(table, "unit", NULL, cell_text(*unit.text != '\0' ? unit.text : NULL));
    table_put(table, "default", NULL, cell_text(initial.text));
    table_put(table, "min", NULL, limit(kind, id, kind->min));
    table_put(table, "max", NULL, limit(kind, id, kind->max));
    table_put(table, "choices", NULL, cell_text(kind->choices));
    table_put(table, "aliases", NULL, cell_text(kind->aliases));
    table_put(table, "prior", NULL, cell_exact(kind->prior > 1 ? kind->prior : NAN));

    table_put(table, "description", NULL, cell_text(kind->help));
    table_put(table, "source", NULL, cell_text(kind->source));
    table_put(table, NULL, "default", cell_text(with_unit.text));
    table_put(table, NULL, "meaning", cell_text(meaning));
}

static void put_machine(output_table_t *table, const scenario_t *scenario)
{
    static const setting_id_t shape[] = {SETTING_SOCKETS, SETTING_CORES_PER_SOCKET,
                                         SETTING_THREADS_PER_CORE};
    spelling_t text = {0};

    for (size_t i = 0; i < sizeof shape / sizeof *shape; i++)
        append_text(text.text, sizeof text.text, "%s%d", i > 0 ? "x" : "",
                    scenario_int(scenario, shape[i]));
    table_put(table, "shape", "shape", cell_text(text.text));
    table_put(table, "cpus", "CPUs", cell_exact(scenario_cpus(scenario)));
    table_put(table, NULL, "GHz", cell_fixed(scenario->value[SETTING_CPU_GHZ], 1));
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (setting(id)->group == GROUP_MACHINE)
            table_put(table, setting(id)->name, NULL, cell_setting(scenario, id));
}

/* What a workload says of its size; its costs are for programs. */
static void put_workload(output_table_t *table, const layer_t *settings)
{
    char sizes[SUMMARY_SIZE] = "";

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *given = layer_find(settings, id);
        const cell_t cell = cell_value(id, given != NULL ? given->value : NAN);
        if (setting(id)->group == GROUP_WORKLOAD)
            table_put(table, setting(id)->name, NULL, cell);
        if (given != NULL && setting(id)->prior <= 1)
            append_text(sizes, sizeof sizes, "%s%s=%s", *sizes != '\0' ? " " : "",
                        setting(id)->name, cell_for_people(cell).text);
    }
    table_put(table, NULL, "defaults", cell_text(sizes));
}

static void put_sources(output_table_t *table, const layer_t *settings)
{
    char sources[SUMMARY_SIZE] = "";
    for (size_t i = 0; i < settings->count; i++) {
        const assignment_t *given = &settings->assignments[i];
        if (*given->comment != '\0')
            append_text(sources, sizeof sources, "%s%s: %s", *sources != '\0' ? " | " : "",
                        setting(given->id)->name, given->comment);
    }
    table_put(table, "sources", NULL, cell_text(sources));
}

static bool resolve_preset(const call_t *call, preset_kind_t kind, const char *name,
                           scenario_t *scenario, failure_t *failure)
{
    const setting_id_t id = kind == PRESET_MACHINE ? SETTING_MACHINE : SETTING_WORKLOAD;
    layer_t layer = {.origin = ORIGIN_OPTION};
    const bool resolved = layer_add(&layer, id, name, (place_t){"list", 0}, failure) &&
                          question_resolve(call->question, &layer, scenario, failure);
    layer_free(&layer);
    return resolved;
}

static bool put_presets(const call_t *call, preset_kind_t kind, output_table_t *table,
                        failure_t *failure)
{
    const preset_t *const *presets = NULL;
    size_t count = 0;

    if (!catalog_list(call->walsim->catalog, kind, &presets, &count, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        scenario_t scenario;
        if (!resolve_preset(call, kind, presets[i]->name, &scenario, failure))
            return false;
        table_add_row(table);
        table_put(table, "name", kind == PRESET_MACHINE ? "machine" : "workload",
                  cell_text(presets[i]->name));
        if (kind == PRESET_MACHINE)
            put_machine(table, &scenario);
        else
            put_workload(table, &presets[i]->settings);
        table_put(table, "description", "description", cell_text(presets[i]->description));
        put_sources(table, &presets[i]->settings);
    }
    return true;
}

/* Every figure of one preset, with where it comes from. */
static bool put_figures(const call_t *call, preset_kind_t kind, const char *name,
                        output_table_t *table, failure_t *failure)
{
    const setting_group_t group = kind == PRESET_MACHINE ? GROUP_MACHINE : GROUP_WORKLOAD;
    const preset_t *preset =
        catalog_get(call->walsim->catalog, kind, name, (place_t){"list", 0}, failure);
    scenario_t scenario;

    if (preset == NULL || !resolve_preset(call, kind, name, &scenario, failure))
        return false;

    const assignment_t *under = layer_find(&preset->settings, SETTING_MACHINE);
    const preset_t *base =
        under != NULL ? catalog_get(call->walsim->catalog, kind, under->name, under->place, failure)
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
        table_put(table, "name", "setting", cell_text(setting(id)->name));
        table_put(table, "value", "value", cell_setting(&scenario, id));
        table_put(table, "source", "source", cell_text(given != NULL ? given->comment : fallback));
    }
    return true;
}

static void put_instances(output_table_t *table)
{
    instance_t each;

    for (int i = 0; instance_at(i, &each); i++) {
        const shape_t *shape = &each.shape;

        table_add_row(table);
        table_put(table, "name", "instance", cell_text(shape->name.text));
        table_put(table, "shape", "shape", cell_text(shape_format(shape).text));
        table_put(table, "cpus", "CPUs",
                  cell_exact(shape->sockets * shape->cores_per_socket * shape->threads_per_core));
        table_put(table, "cpu_ghz", "GHz", cell_fixed(each.ghz, 1));
        table_put(table, "preset", "costs of", cell_text(each.preset));
        table_put(table, "description", "processor", cell_text(each.processor));
    }
}

static void put_entry(output_table_t *table, const char *name, const char *meaning)
{
    table_add_row(table);
    table_put(table, "name", "name", cell_text(name));
    table_put(table, "description", "meaning", cell_text(meaning));
}

static void put_columns(output_table_t *table)
{
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        put_entry(table, metric_name(metric), metric_meaning(metric));
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++) {
        char name[SUMMARY_SIZE] = "bottleneck = ";
        append_text(name, sizeof name, "%s", cause_name(cause));
        put_entry(table, name, cause_phrase(cause));
    }
}

static bool put_list(const call_t *call, output_table_t *table, failure_t *failure)
{
    const char *what = call->operands[0];
    const char *name = call->operand_count > 1 ? call->operands[1] : NULL;
    setting_id_t only = 0;

    if (strcmp(what, "columns") == 0 || strcmp(what, "steps") == 0) {
        if (*what == 'c')
            put_columns(table);
        for (size_t i = 0; *what == 's' && step_syntax_at(i) != NULL; i++)
            put_entry(table, step_syntax_at(i)->usage, step_syntax_at(i)->help);
        return name == NULL || fail(failure, FAILURE_INPUT, "list %s takes no name", what);
    }
    if (strcmp(what, "instances") == 0 && name == NULL) {
        put_instances(table);
        return true;
    }
    if (strcmp(what, "settings") != 0) {
        const preset_kind_t kind =
            strcmp(what, "workloads") == 0 ? PRESET_WORKLOAD : PRESET_MACHINE;
        return name != NULL ? put_figures(call, kind, name, table, failure)
                            : put_presets(call, kind, table, failure);
    }
    if (name != NULL && !setting_lookup(name, &only, failure))
        return false;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (name == NULL || id == only)
            list_put_setting(table, id);
    return true;
}

static bool list(call_t *call, failure_t *failure)
{
    output_table_t table = {0};
    if (put_list(call, &table, failure))
        return call_print_table(call, &table, failure);
    table_free(&table);
    return false;
}

const command_t list_command = {
    .name = "list",
    .summary = "Show machines, instances, workloads, settings, columns or steps",
    .usage = "machines|instances|workloads|settings|columns|steps [NAME] [OPTION]...",
    .description =
        "Lists what exists, with units, defaults and sources. Given the name of a "
        "machine or a workload, it prints each of its figures and where that comes from.",
    .examples = "walsim list machines\n"
                "walsim list machines epyc-7763\n"
                "walsim list settings --format csv",
    .takes = TAKES_FORMAT | TAKES_ENCODING,
    .min_operands = 1,
    .max_operands = 2,
    .operand_choices = "machines instances workloads settings columns steps",
    .run = list,
};
