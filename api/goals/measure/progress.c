#include "api/goals/measure/progress.h"

#include <math.h>

#include "api/columns.h"
#include "api/goals/measure/comparison.h"
#include "api/goals/measure/repeats.h"
#include "api/words/words.h"

/* What a measurement will run. */
typedef struct {
    size_t runs;
    double seconds;
    bool creates;          /* tables */
    const scenario_t *any; /* one of the scenarios, or NULL if there are no runs */
} extent_t;

static extent_t extent_of(const measurement_t *measurement)
{
    const measure_options_t *options = measurement->options;
    extent_t extent = {0};

    for (size_t i = 0; i < measurement->point_count; i++) {
        const scenario_t *scenario = &measurement->points[i].scenario;

        if (measure_lacks(measurement, scenario))
            continue;
        extent.any = scenario;
        extent.runs += (size_t)options->repeats;
        extent.seconds +=
            options->repeats * (scenario->value[SETTING_RUN_TIME] / SECOND + options->warm_up);
        extent.creates |= recipe_creates(&measurement->points[i].recipe);
    }
    return extent;
}

static void announce_running_server(walsim_t *walsim, const PGconn *server)
{
    handle_status(walsim, "Server: PostgreSQL %s at %s, port %s, database %s, as %s.",
                  PQparameterStatus(server, "server_version"), PQhost(server), PQport(server),
                  PQdb(server), PQuser(server));
    handle_status(walsim,
                  "The runs write much WAL, which also reaches any archive, standby or slot.");
}

static void announce_creations(walsim_t *walsim, const measurement_t *measurement,
                               bool creates_tables)
{
    const target_server_t *target = &measurement->target;
    const cluster_t *cluster = &target->cluster;

    if (target_is_throw_away(target))
        handle_status(walsim,
                      "Will create, and remove at the end: a cluster of %s under %s%s%s, with a "
                      "private socket and no TCP port.",
                      cluster->bindir.text, cluster->parent,
                      cluster->changes_user ? ", run as " : "", cluster->account.name);
    else if (creates_tables)
        handle_status(walsim, "Will create, and drop at the end: the schema %s, with the tables.",
                      target->pgbench.tag);
    else
        handle_status(walsim, "Will create nothing in the database%s.",
                      measurement->options->script != NULL
                          ? ", but what the script changes stays changed"
                          : "");
    if (measurement->points[0].is_learnt) {
        bool exists = false;
        const path_t file = measure_learnt_file(measurement, measurement->points, &exists);
        handle_status(walsim, "Will %s the script's workload file %s.", exists ? "reuse" : "write",
                      file.text);
    }
}

/* Tells one of several measurements from the others, by its script and its build's settings. */
static void announce_part(walsim_t *walsim, const measurement_t *measurement, extent_t extent)
{
    const scenario_t *scenario = extent.any;
    const char *script = measurement->options->script;
    phrase_t labels = {""};
    for (setting_id_t id = 0; scenario != NULL && id < SETTING_COUNT; id++)
        if (id == SETTING_LOCKS ||
            (setting(id)->group == GROUP_BUILD && scenario->origin[id] == ORIGIN_OPTION))
            SAY(labels, "%s %s=%s", *labels.text == '\0' ? ", with" : "", setting(id)->name,
                scenario_format(scenario, id).text);
    handle_status(walsim, "  It gets %s%s%s%s.", count_phrase((int)extent.runs, "run").text,
                  script != NULL ? " of " : "", script != NULL ? script : "", labels.text);
}

size_t log_plan(walsim_t *walsim, const measurement_t *measurements, size_t count)
{
    size_t runs = 0;
    double seconds = 0;

    if (!target_is_throw_away(&measurements->target))
        announce_running_server(walsim, measurements->target.connection.handle);
    for (const measurement_t *each = measurements; each < measurements + count; each++) {
        const extent_t extent = extent_of(each);

        announce_creations(walsim, each, extent.creates);
        if (count > 1)
            announce_part(walsim, each, extent);
        runs += extent.runs;
        seconds += extent.seconds;
    }
    handle_status(walsim, "Will add %zu run%s to %s, in at least %.0f s.", runs,
                  runs == 1 ? "" : "s", measurements->options->output, seconds);
    return runs;
}

static void put_run(answer_t *answer, const bench_point_t *point, const run_t *run)
{
    walsim_table_t *verdict = table_named(answer, "verdict");

    table_add_row(answer);
    if (run->build != NULL)
        table_put(answer, "build", cell_text(run->build));
    for (size_t i = 0; i < run->settings.count; i++) {
        const assignment_t *given = &run->settings.assignments[i];

        table_put(answer, setting(given->id)->name, cell_assignment(given));
    }
    for (predicted_t figure = 0; point->planned != NULL && figure < PREDICTED_COUNT; figure++)
        table_put(answer, predicted_name(figure), cell_number(run->predicted[figure]));
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        if (!isnan(run->metric[metric]))
            table_put(answer, metric_name(metric), cell_number(run->metric[metric]));
    table_add_row(verdict);
    table_put(verdict, "main_waits", cell_text_if_any(main_waits(run->metric, 2).text));
}

void log_run(void *context, const measure_options_t *options, const bench_point_t *point,
             const run_t *run)
{
    measure_log_t *record = context;
    const double tps = run->metric[METRIC_TPS];
    g_autoptr(GString) label = g_string_new("");

    g_array_append_vals(record->runs, &(measured_run_t){point, options, tps}, 1);
    if (point->planned != NULL)
        note_deviations(record->walsim->catalog, point->planned, run, &record->deviations);
    record->planned = MAX(record->planned, record->runs->len);
    put_run(record->answer, point, run);

    if (run->build != NULL)
        g_string_append_printf(label, " %s", run->build);
    for (size_t i = 0; i < run->settings.count; i++) {
        const setting_id_t id = run->settings.assignments[i].id;

        if (setting_list_has(&record->varied, id))
            g_string_append_printf(label, " %s=%s", setting(id)->name,
                                   cell_for_people(cell_setting(&point->scenario, id)).text);
    }
    handle_status(record->walsim, "[%u/%zu]%s: %s TPS", record->runs->len, record->planned,
                  label->str, cell_for_people(cell_number(tps)).text);
}
