#include "cli/series.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "cli/resume.h"
#include "cli/simulate.h"
#include "render/prose.h"

enum {
    BATCH = 32, /* scenarios for each process: enough for many threads, and little to lose */
    BAR_WIDTH = 10,
};

/* The distinct scenarios of a series, in the order of their first rows. */
typedef struct {
    scenario_t *scenarios;
    result_t *results;
    size_t count;
    size_t *of_row;
    size_t *slots; /* a hash table: 0 for a free slot, else an index plus 1 */
    size_t slot_count;
} points_t;

static bool same_scenario(const scenario_t *a, const scenario_t *b)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (!same_setting(a, b, id))
            return false;
    return true;
}

/* The low bits of the hash are weak, so the high half is folded in. */
static size_t hash(const scenario_t *scenario)
{
    const uint64_t sum = hash_bytes(HASH_START, scenario->value, sizeof scenario->value);
    return (size_t)(sum ^ (sum >> 32));
}

static size_t find_or_add(points_t *points, const scenario_t *scenario)
{
    size_t slot = hash(scenario) % points->slot_count;
    while (points->slots[slot] != 0 &&
           !same_scenario(&points->scenarios[points->slots[slot] - 1], scenario))
        slot = (slot + 1) % points->slot_count;
    if (points->slots[slot] == 0) {
        points->scenarios[points->count++] = *scenario;
        points->slots[slot] = points->count;
    }
    return points->slots[slot] - 1;
}

static bool resolve_all(const call_t *call, const series_t *series, points_t *points,
                        failure_t *failure)
{
    for (size_t row = 0; row < series->row_count; row++) {
        scenario_t scenario;
        if (!series->resolve(call, series->context, row, &scenario, failure))
            return false;
        points->of_row[row] = find_or_add(points, &scenario);
    }
    return true;
}

static void put_settings(output_table_t *table, const series_t *series, const scenario_t *scenario,
                         const setting_list_t *shown)
{
    for (size_t i = 0; i < series->columns.count; i++) {
        const setting_id_t id = series->columns.ids[i];
        table_put(table, setting(id)->name, NULL, cell_setting(scenario, id));
    }
    put_scenario(table, scenario, shown);
}

static void put_outcome(output_table_t *table, const result_t *result)
{
    put_result(table, result);
    put_throughput(table, result);
    table_put(table, NULL, "", cell_bar(result->metric[METRIC_TPS], BAR_WIDTH));
    put_diagnosis(table, result, 1);
}

/* Simulates the rows that the table has not yet streamed. */
static bool fill(call_t *call, const series_t *series, const points_t *points,
                 const setting_list_t *shown, output_table_t *table, FILE *stream,
                 failure_t *failure)
{
    const format_t format = series->resume != NULL ? FORMAT_CSV : call->format;
    const size_t batch = BATCH * study_processes(&call->study);
    size_t row = table->rows_streamed;
    size_t first = points->count;

    for (size_t i = row; i < series->row_count; i++)
        first = points->of_row[i] < first ? points->of_row[i] : first;
    if (!call_foresee(call, points->scenarios + first, points->count - first, failure))
        return false;

    /* All columns must be known before the first row is printed. */
    for (size_t i = 0; i < points->count; i++)
        put_settings(table, series, &points->scenarios[i], shown);

    for (; first < points->count; first += batch) {
        const size_t end = first + batch < points->count ? first + batch : points->count;
        progress_batch(&call->progress, first, end - first, points->count);
        if (!call_simulate(call, points->scenarios + first, end - first, points->results + first,
                           failure))
            return false;
        for (; row < series->row_count && points->of_row[row] < end; row++) {
            table_add_row(table);
            put_settings(table, series, &points->scenarios[points->of_row[row]], shown);
            put_outcome(table, &points->results[points->of_row[row]]);
        }
        if (!table_stream(table, format, stream, failure))
            return false;
    }
    return true;
}

static bool complete_file(call_t *call, const series_t *series, const points_t *points,
                          const setting_list_t *shown, failure_t *failure)
{
    output_table_t table = {0};
    size_t rows = 0;

    for (size_t row = 0; row < series->row_count; row++) {
        table_add_row(&table);
        put_settings(&table, series, &points->scenarios[points->of_row[row]], shown);
    }
    FILE *stream = resume_open(series->resume, &table, &rows, failure);
    table_free(&table);
    if (stream == NULL)
        return false;
    if (rows > 0)
        notes_add(call->notes, "%s already has %zu of the %zu rows", series->resume, rows,
                  series->row_count);

    table.rows_streamed = rows;
    const bool filled = fill(call, series, points, shown, &table, stream, failure);
    table_free(&table);
    if (fclose(stream) != 0 && filled)
        return fail(failure, FAILURE_SYSTEM, "%s: %s", series->resume, strerror(errno));
    return filled;
}

/* People see the columns in which rows differ, and what all rows share once, above the table. */
static bool print_points(call_t *call, const series_t *series, const points_t *points,
                         failure_t *failure)
{
    const setting_list_t differing = differing_settings(points->scenarios, points->count);
    setting_list_t shown = {0};
    output_table_t table = {0};

    for (size_t i = 0; i < series->columns.count; i++)
        if (setting_list_has(&differing, series->columns.ids[i]))
            setting_list_add(&shown, series->columns.ids[i]);
    if (series->resume != NULL)
        return complete_file(call, series, points, &shown, failure);
    if (!fill(call, series, points, &shown, &table, stdout, failure)) {
        table_free(&table);
        return false;
    }
    table_scale_bars(&table);
    table_hide_if_wide(&table, "");
    table_hide_if_wide(&table, "main wait");
    print_scenario(call->format, &points->scenarios[0], &differing);
    print_gap(call->format);
    return call_print_table(call, &table, failure);
}

bool series_print(call_t *call, const series_t *series, failure_t *failure)
{
    const size_t rows = series->row_count;
    points_t points = {
        .scenarios = calloc(rows, sizeof(scenario_t)),
        .results = calloc(rows, sizeof(result_t)),
        .of_row = calloc(rows, sizeof(size_t)),
        .slots = calloc(2 * rows + 1, sizeof(size_t)),
        .slot_count = 2 * rows + 1,
    };
    const bool allocated = points.scenarios != NULL && points.results != NULL &&
                           points.of_row != NULL && points.slots != NULL;
    const bool printed = allocated ? resolve_all(call, series, &points, failure) &&
                                         print_points(call, series, &points, failure)
                                   : fail_no_memory(failure);
    free(points.slots);
    free(points.of_row);
    free(points.results);
    free(points.scenarios);
    return printed;
}
