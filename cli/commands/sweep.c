#include <stdlib.h>

#include "cli/scenarios.h"
#include "cli/series.h"
#include "cli/simulate.h"
#include "render/page/sweep_chart.h"
#include "render/prose.h"

static bool resolve_combination(const call_t *call, const void *context, size_t row,
                                scenario_t *scenario, failure_t *failure)
{
    (void)context;
    return call_combination(call, row, scenario, failure);
}

static bool print_results(call_t *call, const scenario_t *scenarios, const result_t *results,
                          failure_t *failure)
{
    const setting_list_t varied = call_varied(call);
    const setting_list_t differing = differing_settings(scenarios, call_combinations(call));
    output_table_t table = {0};

    for (size_t i = 0; i < call_combinations(call); i++) {
        table_add_row(&table);
        put_scenario(&table, &scenarios[i], &varied);
        put_result(&table, &results[i]);
        put_throughput(&table, &results[i]);
        put_diagnosis(&table, &results[i], 1);
    }
    table_hide_if_wide(&table, "main wait");
    print_scenario(call->format, &scenarios[0], &differing);
    print_gap(call->format);
    return call_print_table(call, &table, failure);
}

/* A chart needs all the results at once, so no row is printed before the last is done. */
static bool sweep_with_chart(call_t *call, const char *path, failure_t *failure)
{
    const size_t count = call_combinations(call);
    scenario_t *scenarios = call_all_combinations(call, failure);
    result_t *results = calloc(count, sizeof *results);
    bool done = scenarios != NULL && (results != NULL || fail_no_memory(failure));

    done = done && call_simulate(call, scenarios, count, results, failure) &&
           print_results(call, scenarios, results, failure) &&
           sweep_chart_write(call, scenarios, results, path, failure);
    free(results);
    free(scenarios);
    return done;
}

static bool sweep(call_t *call, failure_t *failure)
{
    const char *chart = call_option(call, "chart");
    const series_t series = {
        .row_count = call_combinations(call),
        .resolve = resolve_combination,
        .columns = call_varied(call),
        .resume = call_option(call, "resume"),
    };
    if (call->variation_count == 0)
        return fail(failure, FAILURE_INPUT, "sweep needs a --vary, such as --vary locks=1..128");
    if (series.resume != NULL &&
        (chart != NULL || call->format == FORMAT_JSON || call->format == FORMAT_MARKDOWN))
        return fail(failure, FAILURE_INPUT,
                    "--resume writes only CSV, so it goes with no --chart or other --format");
    if (chart != NULL)
        return sweep_chart_check(call, chart, failure) && sweep_with_chart(call, chart, failure);
    return series_print(call, &series, failure);
}

static const option_t options[] = {
    {.name = "chart",
     .argument = "FILE",
     .help = "Also draw TPS against the last --vary as SVG, with a line for each combination of "
             "the others"},
    {.name = "resume",
     .argument = "FILE",
     .help = "Write CSV to this file instead, keeping the rows that the same sweep wrote there "
             "before it was interrupted"},
    {0},
};

const command_t sweep_command = {
    .name = "sweep",
    .summary = "Simulate every combination of some settings' values",
    .usage = "--vary NAME=A,B,C... [OPTION]...",
    .description =
        "Prints one row for each combination. The last --vary changes fastest. A range "
        "doubles from its first value and ends with its last, so 1..24 is 1,2,4,8,16,24. "
        "With --format csv, rows are printed as they finish.",
    .examples = "walsim sweep --vary locks=1..128 --workload bulk-rows --clients 64\n"
                "walsim sweep --vary wal_buffers=4MB..64MB --vary locks=8,64 --format csv\n"
                "walsim sweep --vary clients=16,64 --vary locks=1..128 --chart locks.svg",
    .options = options,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .run = sweep,
};
