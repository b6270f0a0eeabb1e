#include "cli/measure/display.h"

#include <math.h>

#include "cli/measure/gains.h"
#include "cli/measure/mail.h"
#include "render/results.h"

static void announce_server(const target_server_t *target)
{
    const cluster_t *cluster = &target->cluster;
    const PGconn *server = target->connection.handle;
    if (!target_is_throw_away(target)) {
        fprintf(stderr, "Server: PostgreSQL %s at %s, port %s, database %s, as %s.\n",
                PQparameterStatus(server, "server_version"), PQhost(server), PQport(server),
                PQdb(server), PQuser(server));
        return;
    }
    fprintf(stderr,
            "Will create, and remove at the end: a cluster of %s under %s%s%s, with a "
            "private socket and no TCP port.\n",
            cluster->bindir.text, cluster->parent, cluster->changes_user ? ", run as " : "",
            cluster->account.name);
}

size_t display_plan(const measurement_t *measurement)
{
    const measure_options_t *options = measurement->options;
    const target_server_t *target = &measurement->target;
    double seconds = 0;
    size_t points = 0;
    bool creates = false;
    for (size_t i = 0; i < measurement->point_count; i++) {
        const scenario_t *scenario = &measurement->points[i].scenario;

        if (measure_lacks(measurement, scenario))
            continue;
        points++;
        seconds += scenario->value[SETTING_RUN_TIME] / SECOND;
        creates |= recipe_creates(&measurement->points[i].recipe);
    }
    announce_server(target);
    if (!target_is_throw_away(target) && creates)
        fprintf(stderr, "Will create, and drop at the end: the schema %s, with the tables.\n",
                target->pgbench.tag);
    else if (!target_is_throw_away(target))
        fprintf(stderr, "Will create nothing in the database%s.\n",
                options->script != NULL ? ", but what the script changes stays changed" : "");
    if (!target_is_throw_away(target))
        fputs("The runs write much WAL, which also reaches any archive, standby or slot.\n",
              stderr);
    if (measurement->points[0].is_learnt) {
        bool exists = false;
        const path_t file = measure_learnt_file(measurement, measurement->points, &exists);
        fprintf(stderr, "Will %s the script's workload file %s.\n", exists ? "reuse" : "write",
                file.text);
    }
    const size_t runs = points * (size_t)options->repeats;
    fprintf(stderr, "Will add %zu run%s to %s, in at least %.0f s.\n", runs, runs == 1 ? "" : "s",
            options->output, seconds * options->repeats + (double)runs * options->warm_up);
    return runs;
}

void display_run(void *context, const measure_options_t *options, const bench_point_t *point,
                 const run_t *run)
{
    static const char *const headings[METRIC_COUNT] = {
        [METRIC_TPS] = "TPS", [METRIC_WAL_BYTES_PER_TXN] = "WAL bytes/txn"};
    display_t *display = context;
    result_t result = {0};

    flush_warnings(display->call->walsim);
    g_array_append_vals(display->runs, &(measured_run_t){point, options, run->metric[METRIC_TPS]},
                        1);
    if (point->planned != NULL)
        mail_add_deviations(display->call->walsim->catalog, point->planned, run,
                            &display->deviations);
    display->planned = MAX(display->planned, display->runs->len);
    fprintf(stderr, "[%u/%zu]", display->runs->len, display->planned);
    table_add_row(&display->table);
    if (run->build != NULL) {
        table_put(&display->table, "build", "build", cell_text(run->build));
        fprintf(stderr, " %s", run->build);
    }
    for (size_t i = 0; i < run->settings.count; i++) {
        const assignment_t *given = &run->settings.assignments[i];
        const char *name = setting(given->id)->name;
        const bool is_varied = setting_list_has(&display->varied, given->id);
        table_put(&display->table, name, is_varied ? name : NULL, cell_assignment(given));
        if (is_varied)
            fprintf(stderr, " %s=%s", name,
                    cell_for_people(cell_setting(&point->scenario, given->id)).text);
    }
    fprintf(stderr, ": %s TPS\n", cell_for_people(cell_number(run->metric[METRIC_TPS])).text);
    for (predicted_t figure = 0; point->planned != NULL && figure < PREDICTED_COUNT; figure++)
        table_put(&display->table, predicted_name(figure), NULL,
                  cell_number(run->predicted[figure]));
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        if (isnan(run->metric[metric]))
            continue;
        result.metric[metric] = run->metric[metric];
        table_put(&display->table, metric_name(metric), headings[metric],
                  cell_number(run->metric[metric]));
    }
    table_put(&display->table, NULL, "Main waits", cell_text(main_waits(&result, 2).text));
}
