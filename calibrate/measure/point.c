/* Finds the SQL for a point, and decides which settings and names its rows record. */
#include "calibrate/measure/point.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formats/topology/topology.h"

static bool is_preset(const char *name, const char *kind, const char *data_directory)
{
    g_autofree char *file = g_strdup_printf("%s/%ss/%s.%s", data_directory, kind, name, kind);
    return strchr(name, '/') == NULL && access(file, F_OK) == 0;
}

bool point_find_recipe(const char *data_directory, const char *workload, path_t *path,
                       failure_t *failure)
{
    const char *dot = strrchr(path_name(workload), '.');
    if (is_preset(workload, "workload", data_directory))
        (void)snprintf(path->text, sizeof path->text, "%s/sql/%s.sql", data_directory, workload);
    else
        (void)snprintf(path->text, sizeof path->text, "%.*s.sql",
                       (int)(dot != NULL ? dot - workload : (ptrdiff_t)strlen(workload)), workload);
    return access(path->text, F_OK) == 0 ||
           fail(
               failure, FAILURE_INPUT,
               "the workload %s has no SQL to run: there is no %s; --script names a pgbench script",
               workload, path->text);
}

const char *point_label(const char *name, const char *kind, const char *data_directory,
                        const char *runs_path, GStringChunk *strings)
{
    path_t file;
    path_t runs_directory;
    if (is_preset(name, kind, data_directory) || strcmp(name, "host") == 0 ||
        realpath(name, file.text) == NULL ||
        realpath(path_directory(runs_path).text, runs_directory.text) == NULL)
        return g_string_chunk_insert(strings, name);

    /* A file in or below the runs file's directory gets a relative path, so both can be moved. */
    const size_t length = strlen(runs_directory.text);
    const bool is_below = strncmp(file.text, runs_directory.text, length) == 0 &&
                          file.text[length] == '/' &&
                          !is_preset(file.text + length + 1, kind, data_directory);
    return g_string_chunk_insert(strings, is_below ? file.text + length + 1 : file.text);
}

const char *point_host_label(GStringChunk *strings, failure_t *failure)
{
    layer_t host = {.origin = ORIGIN_PRESET};
    const char *label = NULL;
    if (topology_of_host(&host, NULL, NULL, failure)) {
        g_autofree char *shape =
            g_strdup_printf("%.0fx%.0fx%.0f", layer_find(&host, SETTING_SOCKETS)->value,
                            layer_find(&host, SETTING_CORES_PER_SOCKET)->value,
                            layer_find(&host, SETTING_THREADS_PER_CORE)->value);
        label = g_string_chunk_insert(strings, shape);
    }
    layer_free(&host);
    return label;
}

/* NAN for a setting that the row leaves out. */
static double value_of(const bench_point_t *point, const server_settings_t *server, setting_id_t id)
{
    const origin_t origin = point->scenario.origin[id];
    bool is_known = origin >= ORIGIN_ROW;

    /* The warm-up has created the WAL segments that a run needs, so min_wal_size has no effect. */
    if (id == SETTING_MIN_WAL_SIZE && !is_known)
        return NAN;
    if (!isnan(server->value[id]))
        return server->value[id];
    /* These are known only after the run; see describe_images in measure.c. */
    if (id == SETTING_SINCE_CHECKPOINT || id == SETTING_WARM_PAGES)
        return NAN;
    switch (setting(id)->group) {
    case GROUP_BENCHMARK:
        is_known = (is_known && setting(id)->type != TYPE_NAME) || id == SETTING_CLIENTS ||
                   id == SETTING_CLIENT_THREADS || id == SETTING_RUN_TIME;
        break;
    case GROUP_BUILD:
        is_known = origin != ORIGIN_DEFAULT || id == SETTING_LOCKS;
        break;
    case GROUP_SERVER:
        is_known = false;
        break;
    case GROUP_WORKLOAD:
        is_known = !point->is_learnt && (is_known || point->recipe.uses[id]);
        break;
    case GROUP_MACHINE:
        break;
    }
    return is_known ? point->scenario.value[id] : NAN;
}

bool point_describe(const bench_point_t *point, const server_settings_t *server, layer_t *row,
                    failure_t *failure)
{
    /* What varies most comes last, next to the measurements. */
    static const setting_group_t order[] = {GROUP_MACHINE, GROUP_WORKLOAD, GROUP_SERVER,
                                            GROUP_BUILD, GROUP_BENCHMARK};
    const place_t place = {"measure", 0};
    if ((point->machine != NULL &&
         !layer_add(row, SETTING_MACHINE, point->machine, place, failure)) ||
        !layer_add(row, SETTING_WORKLOAD, point->workload, place, failure))
        return false;
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
            const double value = setting(id)->group == order[i] ? value_of(point, server, id) : NAN;
            if (!isnan(value) && !layer_add_value(row, id, value, place, failure))
                return false;
        }
    }
    return true;
}
