#include <stdlib.h>
#include <string.h>

#include "base/io/output_file.h"
#include "calibrate/validate/leave_out.h"
#include "calibrate/validate/validation.h"
#include "cli/overwrite.h"
#include "cli/runs.h"
#include "cli/validate/operands.h"
#include "render/prose.h"

enum {
    ROOM_FOR_COSTS = TABLE_WIDTH - 26 /* beside the name of a set */
};

/* The sets that could be simulated, in order. */
typedef struct {
    data_sets_t sets;
    response_t *responses;
} simulated_sets_t;

static bool check_output(const call_t *call, const data_sets_t *sets, failure_t *failure)
{
    const char *path = call_option(call, "output");

    if (path != NULL && data_sets_hold(sets, path))
        return fail(failure, FAILURE_INPUT, "--output %s would overwrite the runs", path);
    return path == NULL || call_check_output(call, path, FILE_PRIORS, failure);
}

static bool add_set(call_t *call, simulated_sets_t *simulated, const data_set_t *set, bool alone,
                    failure_t *failure)
{
    const pooled_costs_t guesses = pooled_costs();
    simulator_t simulator = call_simulator(call);
    points_t points = {0};
    runs_t runs;

    if (!call_read_set(call, set, &runs, failure))
        return false;
    if (runs.is_doubted) {
        runs_free(&runs);
        fail(failure, FAILURE_INPUT, "%s: its column doubt says to tune nothing to it", set->path);
        return call_skip_set(call, set, alone, failure);
    }

    bool ok = call_set_points(call, &runs, fitting_obstacle, &points, failure) &&
              response_measure(&points, &guesses, &simulator,
                               &simulated->responses[simulated->sets.count], failure);
    if (ok)
        simulated->sets.sets[simulated->sets.count++] = set_with_testbed(*set, &runs, &points);
    points_free(&points);
    runs_free(&runs);
    return ok || call_skip_set(call, set, alone, failure);
}

static bool add_sets(call_t *call, simulated_sets_t *simulated, const data_sets_t *sets,
                     failure_t *failure)
{
    for (size_t i = 0; i < sets->count; i++) {
        flush_warnings(call->walsim);
        fprintf(stderr, "Set %zu of %zu: %s\n", i + 1, sets->count, sets->sets[i].name);
        if (!add_set(call, simulated, &sets->sets[i], sets->count == 1, failure))
            return false;
    }
    return simulated->sets.count > 0 || fail(failure, FAILURE_INPUT, "no set can be pooled");
}

static bool put_row(output_table_t *table, const simulated_sets_t *simulated, const char *without,
                    failure_t *failure)
{
    pooled_costs_t pooled = pooled_costs();

    if (!pool_without(&simulated->sets, simulated->responses, without, &pooled, failure))
        return false;
    table_add_row(table);
    table_put(table, PRIORS_KEY, PRIORS_KEY, cell_text(*without != '\0' ? without : NULL));
    for (const cost_t *cost = pooled.costs; cost < pooled.costs + pooled.count; cost++)
        table_put(table, setting(cost->id)->name, setting(cost->id)->name,
                  cell_value(cost->id, cost->start));
    return true;
}

/* Shows people the costs from column `first` on that fit side by side. Returns the next column. */
static size_t show_costs(output_table_t *table, size_t first)
{
    size_t end = first;

    for (size_t width = 0; end < table->column_count; end++) {
        width += strlen(table->columns[end].name) + 2;
        if (width > ROOM_FOR_COSTS && end > first)
            break;
    }
    for (size_t i = 1; i < table->column_count; i++)
        table->columns[i].heading = i >= first && i < end ? table->columns[i].name : NULL;
    return end;
}

/* A terminal gets it in parts. */
static bool print_in_parts(call_t *call, output_table_t *table, failure_t *failure)
{
    size_t next = call->out.format == FORMAT_TABLE ? show_costs(table, 1) : table->column_count;

    flush_warnings(call->walsim);
    for (; next < table->column_count; next = show_costs(table, next)) {
        if (!table_print(table, call->out.format, stdout, failure))
            return false;
        print_gap(&call->out);
    }
    return table_print(table, call->out.format, stdout, failure);
}

static bool report(call_t *call, const simulated_sets_t *simulated, failure_t *failure)
{
    const char *path = call_option(call, "output");
    output_table_t table = {0};
    bool ok = put_row(&table, simulated, "", failure);

    for (size_t i = 0; ok && i < simulated->sets.count; i++)
        ok = !data_set_is_first_of_testbed(simulated->sets.sets, i) ||
             put_row(&table, simulated, simulated->sets.sets[i].testbed.text, failure);
    ok = ok && (path == NULL || table_save(&table, FORMAT_CSV, path, failure)) &&
         print_in_parts(call, &table, failure);
    table_free(&table);
    return ok;
}

static bool pool_sets(call_t *call, const data_sets_t *sets, failure_t *failure)
{
    simulated_sets_t simulated = {.sets.sets = calloc(sets->count, sizeof(data_set_t)),
                                  .responses = calloc(sets->count, sizeof(response_t))};
    bool ok = simulated.sets.sets != NULL && simulated.responses != NULL
                  ? add_sets(call, &simulated, sets, failure) && report(call, &simulated, failure)
                  : fail_no_memory(failure);

    data_sets_free(&simulated.sets);
    free(simulated.responses);
    return ok;
}

static bool pool(call_t *call, failure_t *failure)
{
    data_sets_t sets = {0};
    bool ok = call_data_sets(call, &sets, failure) && check_output(call, &sets, failure) &&
              pool_sets(call, &sets, failure);

    data_sets_free(&sets);
    return ok;
}

static const option_t options[] = {
    {.name = "output",
     .argument = "FILE",
     .help = "Write the table there too, as CSV",
     .letter = 'o'},
    {0},
};

const command_t pool_command = {
    .name = "pool",
    .summary = "Estimate the costs that small runs cannot, from many sets",
    .usage = "[RUNS.csv | DIR]... [OPTION]...",
    .description =
        "Each file is one data set. The first row of the table is the estimate from all sets. Each "
        "other row leaves out all sets of the machine that it names. A file names its machine in "
        "the column testbed, or else in the column machine.\n"
        "A directory stands for its CSV files. The default is the shipped data, which takes many "
        "minutes and gives the priors.csv that validate reads.",
    .examples = "walsim pool --output priors.csv",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_SEED | TAKES_THREADS | TAKES_DURATION |
             TAKES_REPLICATIONS | TAKES_FORCE,
    .max_operands = ANY_NUMBER,
    .run = pool,
};
