/*
 * Prepares a measurement. It loads the scripts and checks the files, the settings and the server,
 * but changes nothing, so that mistakes are reported before any benchmark runs.
 */
#include "calibrate/measure/measure.h"

#include <math.h>

#include "base/io/text_file.h"
#include "base/spelling.h"
#include "calibrate/measure/append.h"
#include "calibrate/measure/learnt_file.h"
#include "sim/native/host_load.h"

/* `script` is the user's, which is read only once since it may be a pipe. */
static bool load_recipe(const measure_options_t *options, const text_t *script,
                        bench_point_t *point, failure_t *failure)
{
    if (options->script != NULL)
        return recipe_parse(script, text_source_name(options->script), &point->scenario,
                            &point->recipe, failure);
    path_t path;
    text_t text;
    if (!point_find_recipe(options->data_directory, point->scenario.workload, &path, failure) ||
        !text_read(path.text, options->encoding, &text, failure))
        return false;
    const bool ok = recipe_parse(&text, path.text, &point->scenario, &point->recipe, failure);
    text_free(&text);
    return ok;
}

static bool load_points(measurement_t *measurement, failure_t *failure)
{
    const measure_options_t *options = measurement->options;
    text_t script = {0};
    measurement->points = g_new0(bench_point_t, options->scenario_count);

    bool ok =
        options->script == NULL || text_read(options->script, options->encoding, &script, failure);
    for (size_t i = 0; ok && i < options->scenario_count; i++) {
        bench_point_t *point = &measurement->points[measurement->point_count++];
        point->scenario = options->scenarios[i];
        point->planned = options->rows != NULL ? options->rows[i] : NULL;
        point->is_learnt =
            options->script != NULL && point->scenario.origin[SETTING_WORKLOAD] < ORIGIN_ROW;
        ok = load_recipe(options, &script, point, failure);
    }
    text_free(&script);
    return ok;
}

static void label_point(measurement_t *measurement, bench_point_t *point, const char *host)
{
    const measure_options_t *options = measurement->options;
    const scenario_t *scenario = &point->scenario;
    point->workload = point_label(scenario->workload, "workload", options->data_directory,
                                  options->output, measurement->strings);
    point->machine = host;
    /* A plan or a fit may name a different machine from the one that it is being run on. */
    if (host != NULL && scenario->origin[SETTING_MACHINE] != ORIGIN_DEFAULT &&
        scenario->origin[SETTING_MACHINE] < ORIGIN_OPTION &&
        scenario_cpus(scenario) != host_load().cpus)
        notes_add(measurement->target.notes,
                  "the server runs on this host, which is recorded as %s in place of the file's "
                  "machine %s; --machine overrides that",
                  host, scenario->machine);
    else if (scenario->origin[SETTING_MACHINE] != ORIGIN_DEFAULT)
        point->machine = point_label(scenario->machine, "machine", options->data_directory,
                                     options->output, measurement->strings);
}

static bool label_points(measurement_t *measurement, failure_t *failure)
{
    const target_server_t *target = &measurement->target;
    const char *host = target->is_local ? point_host_label(measurement->strings, failure) : NULL;
    if (target->is_local && host == NULL)
        return false;
    for (size_t i = 0; i < measurement->point_count; i++)
        label_point(measurement, &measurement->points[i], host);
    if (!target->is_local)
        notes_add(target->notes,
                  "the server is not on this host, so the rows get no CPU figures%s; use "
                  "--round-trip-time to record the network's delay",
                  measurement->points[0].machine == NULL
                      ? ", and no machine unless you give --machine"
                      : "");
    return true;
}

/* Drops or refuses points with too many clients. walsim itself needs one connection. */
static bool keep_points_that_fit(measurement_t *measurement, failure_t *failure)
{
    const target_server_t *target = &measurement->target;
    size_t kept = 0;
    bool ok = true;
    for (size_t i = 0; i < measurement->point_count; i++) {
        bench_point_t *point = &measurement->points[i];
        const double clients = point->scenario.value[SETTING_CLIENTS];
        double most = target->settings.value[SETTING_MAX_CONNECTIONS];
        if (target_is_throw_away(target))
            most = point->scenario.origin[SETTING_MAX_CONNECTIONS] == ORIGIN_DEFAULT
                       ? INFINITY
                       : point->scenario.value[SETTING_MAX_CONNECTIONS];
        if (clients < most) {
            measurement->points[kept++] = *point;
            continue;
        }
        recipe_free(&point->recipe);
        if (measurement->options->may_skip_clients && kept > 0)
            notes_add(target->notes, "%.0f clients are left out, as max_connections is %.0f",
                      clients, most);
        else
            ok = fail(failure, FAILURE_INPUT,
                      "%.0f clients and walsim's own connection are more than the server's "
                      "max_connections = %.0f",
                      clients, most);
    }
    measurement->point_count = kept;
    return ok;
}

static bool creates_tables(const measurement_t *measurement)
{
    bool creates = false;

    for (size_t i = 0; i < measurement->point_count; i++)
        creates |= recipe_creates(&measurement->points[i].recipe);
    return creates;
}

static bool needs_options(const measurement_t *measurement)
{
    g_auto(GStrv) pairs = NULL;

    for (size_t i = 0; i < measurement->point_count; i++)
        server_settings_for_session(&measurement->points[i].scenario, &pairs);
    return creates_tables(measurement) || pairs != NULL;
}

/*
 * Whether a plan's row needs a build setting for which the server has no parameter. A throw-away
 * server's parameters are unknown until it has started.
 */
static bool lacks(const measurement_t *measurement, const scenario_t *scenario, setting_id_t id)
{
    return setting(id)->group == GROUP_BUILD && scenario->origin[id] == ORIGIN_ROW &&
           id != SETTING_PG_VERSION && *measurement->target.settings.name[id] == '\0' &&
           scenario->value[id] != scenario_stock_value(scenario, id);
}

bool measure_open(measurement_t *measurement, const measure_options_t *options, notes_t *notes,
                  failure_t *failure)
{
    *measurement = (measurement_t){.options = options,
                                   .target = {.options = &options->target, .notes = notes}};
    measurement->strings = g_string_chunk_new(0);
    target_server_t *target = &measurement->target;
    if (!load_points(measurement, failure) ||
        !append_check(options->output, options->encoding, failure) ||
        !target_open(target, failure) || !keep_points_that_fit(measurement, failure))
        return false;

    for (size_t i = 0; i < measurement->point_count; i++) {
        const scenario_t *scenario = &measurement->points[i].scenario;

        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            if (lacks(measurement, scenario, id))
                measure_note_lack(scenario, id, target_is_throw_away(target), notes);
        target->most_clients = (int)fmax(target->most_clients, scenario->value[SETTING_CLIENTS]);
        if (!target_is_throw_away(target) &&
            !server_settings_check(&target->settings, scenario,
                                   options->is_planned ? scenario : options->scenarios, true, notes,
                                   failure))
            return false;
    }
    if (!target_is_throw_away(target) && needs_options(measurement) &&
        !target_check_options(target, failure))
        return false;
    /*
     * A preset's logical messages reach a slot even if it creates no tables. What the user's own
     * script writes is the user's responsibility.
     */
    if (!target_is_throw_away(target) && (options->script == NULL || creates_tables(measurement)) &&
        !target_check_replication(target, failure))
        return false;
    return label_points(measurement, failure);
}

bool measure_lacks(const measurement_t *measurement, const scenario_t *scenario)
{
    setting_id_t id = 0;

    while (id < SETTING_COUNT && !lacks(measurement, scenario, id))
        id++;
    return id < SETTING_COUNT;
}

void measure_note_lack(const scenario_t *scenario, setting_id_t id, bool may_be_parameter,
                       notes_t *notes)
{
    const value_text_t value = scenario_format(scenario, id);

    notes_add(notes,
              "no build has %s = %s, so those rows are left out. To run them, add --bindir "
              "DIRECTORY %s %s%s",
              setting(id)->name, value.text, dashed(setting(id)->name).text, value.text,
              may_be_parameter
                  ? ". A server that has it as a setting in postgresql.conf needs no other build"
                  : "");
}

path_t measure_learnt_file(const measurement_t *measurement, const bench_point_t *point,
                           bool *exists)
{
    const measure_options_t *options = measurement->options;
    return learn_choose_file(path_directory(options->output).text, options->script,
                             learn_checksum(&point->recipe, options->pgbench_options), exists);
}

void measure_close(measurement_t *measurement, failure_t *failure)
{
    target_close(&measurement->target, failure);
    for (size_t i = 0; i < measurement->point_count; i++)
        recipe_free(&measurement->points[i].recipe);
    g_free(measurement->points);
    g_string_chunk_free(measurement->strings);
}
