#include <math.h>
#include <stdlib.h>

#include "cli/scenarios.h"
#include "cli/simulate.h"
#include "formats/output_file.h"
#include "render/page/replay.h"
#include "render/page/report.h"
#include "sim/explain/ensemble.h"

/* A cell of the heat map gets a part of the replications that the recommendation needed. */
enum {
    HEAT_PART = 4,
    MOST_HEAT_REPLICATIONS = 4,
};

/* The scenario with a multiple of its clients, or as many as max_connections allows. */
static scenario_t with_clients(const scenario_t *scenario, double factor)
{
    scenario_t scaled = *scenario;
    double *value = scaled.value;
    const double most = scenario->origin[SETTING_MAX_CONNECTIONS] == ORIGIN_DEFAULT
                            ? setting(SETTING_CLIENTS)->max
                            : fmin(setting(SETTING_CLIENTS)->max, value[SETTING_MAX_CONNECTIONS]);

    value[SETTING_CLIENTS] = fmin(ceil(factor * value[SETTING_CLIENTS]), most);
    value[SETTING_CLIENT_THREADS] =
        fmin(ceil(factor * value[SETTING_CLIENT_THREADS]), value[SETTING_CLIENTS]);
    value[SETTING_MAX_CONNECTIONS] = fmax(value[SETTING_MAX_CONNECTIONS], value[SETTING_CLIENTS]);
    return scaled;
}

static bool fill_heat_row(call_t *call, const report_t *report, const scenario_t *scenario,
                          heat_row_t *row, failure_t *failure)
{
    scenario_t scenarios[RECOMMEND_CANDIDATES];
    study_options_t briefly = call->study;
    int needed = 0;

    row->clients = scenario_int(scenario, SETTING_CLIENTS);
    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        row->locks[i] = report->recommendation.candidates[i].locks;
        row->results[i] = report->recommendation.candidates[i].result;
        scenarios[i] = *scenario;
        scenarios[i].value[SETTING_LOCKS] = row->locks[i];
        needed += row->results[i].replications;
    }
    if (row->clients == scenario_int(&report->scenario, SETTING_CLIENTS))
        return true;
    briefly.replications = (int)fmin(
        fmax(1, round((double)needed / RECOMMEND_CANDIDATES / HEAT_PART)), MOST_HEAT_REPLICATIONS);
    progress_label(&call->progress, "Simulating %d clients", row->clients);
    return study_run(scenarios, RECOMMEND_CANDIDATES, &briefly, row->results, failure);
}

static bool fill_heat_map(call_t *call, report_t *report, failure_t *failure)
{
    static const double factors[MOST_HEAT_ROWS] = {0.125, 0.25, 0.5, 1, 2};
    int last_clients = 0;

    for (int i = 0; i < MOST_HEAT_ROWS; i++) {
        const scenario_t scenario = with_clients(&report->scenario, factors[i]);
        if (scenario_int(&scenario, SETTING_CLIENTS) == last_clients)
            continue;
        last_clients = scenario_int(&scenario, SETTING_CLIENTS);
        if (!fill_heat_row(call, report, &scenario, &report->heat[report->heat_rows++], failure))
            return false;
    }
    return true;
}

static bool investigate(call_t *call, report_t *report, failure_t *failure)
{
    const char *runs = call_option(call, "measured");
    const recording_options_t window = {.seed = call->study.seed, .most_events = REPLAY_EVENTS};
    chances_t chances;

    if (!(runs != NULL
              ? measurements_read(call, runs, &report->measured, &report->scenario, failure)
              : call_scenario(call, NULL, &report->scenario, failure)))
        return false;
    progress_label(&call->progress, "Comparing lock counts");
    if (!call_recommend(call, &report->scenario, 1, &report->recommendation, &chances, failure) ||
        !fill_heat_map(call, report, failure))
        return false;
    progress_label(&call->progress, "Trying what-ifs");
    if (!explain(&report->scenario, &call->study, &report->explanation, failure))
        return false;
    call_note_explanation(call, &report->explanation);
    return recording_make(&report->scenario, &window, &report->recording, failure);
}

static bool make_report(call_t *call, failure_t *failure)
{
    const char *path = call_option(call, "output");

    if (!output_file_check(path, failure))
        return false;
    report_t *report = calloc(1, sizeof *report);
    if (report == NULL)
        return fail_no_memory(failure);
    report->title = call_option(call, "title");

    bool made = investigate(call, report, failure);
    if (made) {
        made = report_write(call, report, path, failure);
        recording_free(&report->recording);
    }
    free(report->measured.points);
    free(report);
    return made;
}

static const option_t options[] = {
    {.name = "output",
     .argument = "FILE",
     .letter = 'o',
     .required = true,
     .help = "The HTML page to write"},
    {.name = "measured",
     .argument = "RUNS.csv",
     .help = "Show this file's measurements, and take from them the settings that no option gives"},
    {.name = "title", .argument = "TEXT", .help = "The page's heading"},
    {0},
};

const command_t report_command = {
    .name = "report",
    .summary = "Write one HTML page with charts, what-ifs and a replay",
    .usage = "--output FILE [OPTION]...",
    .description =
        "The page has the advice, TPS against locks, a heat map of locks against clients, the "
        "waits, the what-ifs, a replay of a moment of the simulation, the assumptions and this "
        "command. It is one file, and works offline.\n"
        "The what-ifs and the replay start from --locks, which is the stock 8 unless given.",
    .examples = "walsim report --workload bulk-rows --clients 64 --output report.html\n"
                "walsim report --measured runs.csv --scenario server.fit --output report.html",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_STUDY,
    .run = make_report,
};
