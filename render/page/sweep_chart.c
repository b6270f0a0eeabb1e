#include "render/page/sweep_chart.h"

#include <stdlib.h>

#include "cli/scenarios.h"
#include "formats/output_file.h"
#include "render/page/line_chart.h"
#include "render/prose.h"

enum {
    SUBTITLE_SIZE = 1024
};

static const variation_t *last_variation(const call_t *call)
{
    return &call->variations[call->variation_count - 1];
}

static size_t count_lines(const call_t *call)
{
    return call_combinations(call) / last_variation(call)->values.count;
}

static bool has_categories(setting_id_t id)
{
    const setting_type_t type = setting(id)->type;
    return type == TYPE_NAME || type == TYPE_CHOICE || type == TYPE_BOOLEAN;
}

bool sweep_chart_check(const call_t *call, const char *path, failure_t *failure)
{
    if (count_lines(call) > MOST_CHART_LINES)
        return fail(failure, FAILURE_INPUT,
                    "--chart: %zu lines are too many to tell apart, and the limit is %d; put the "
                    "--vary with the most values last",
                    count_lines(call), MOST_CHART_LINES);
    return output_file_check(path, failure);
}

static void append_setting(char *buffer, size_t size, const scenario_t *scenario, setting_id_t id)
{
    append_text(buffer, size, "%s%s=%s", *buffer != '\0' ? ", " : "", setting(id)->name,
                cell_for_people(cell_setting(scenario, id)).text);
}

static spelling_t name_line(const call_t *call, const scenario_t *scenario)
{
    spelling_t name = {0};

    for (size_t i = 0; i + 1 < call->variation_count; i++)
        append_setting(name.text, sizeof name.text, scenario, call->variations[i].id);
    return call->variation_count > 1 ? name : (spelling_t){"simulated"};
}

/* What all the scenarios share, of the settings that a table would show to programs. */
static bool describe(const scenario_t *scenarios, size_t count, char *buffer, size_t size)
{
    const setting_list_t differing = differing_settings(scenarios, count);
    output_table_t table = {0};
    setting_id_t id = 0;

    put_scenario(&table, scenarios, NULL);
    for (size_t i = 0; i < table.column_count; i++)
        if (setting_find(table.columns[i].name, &id) && !setting_list_has(&differing, id))
            append_setting(buffer, size, scenarios, id);
    append_text(buffer, size, "%sSimulated by walsim, with 95%% intervals.",
                *buffer != '\0' ? ". " : "");
    const bool whole = !table.out_of_memory;
    table_free(&table);
    return whole;
}

bool sweep_chart_write(const call_t *call, const scenario_t *scenarios, const result_t *results,
                       const char *path, failure_t *failure)
{
    const setting_id_t id = last_variation(call)->id;
    const size_t length = last_variation(call)->values.count;
    const size_t count = call_combinations(call);
    chart_line_t lines[MOST_CHART_LINES];
    const line_chart_t chart = {.x_name = setting(id)->name,
                                .categories = has_categories(id),
                                .lines = lines,
                                .line_count = count_lines(call)};
    chart_point_t *points = calloc(count, sizeof *points);
    char subtitle[SUBTITLE_SIZE] = "";

    if (points == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < count; i++) {
        const double x = chart.categories ? (double)(i % length) : scenarios[i].value[id];
        points[i] = chart_point(x, cell_setting(&scenarios[i], id), &results[i]);
    }
    for (size_t i = 0; i < chart.line_count; i++) {
        chart_points_sort(points + i * length, length);
        lines[i] = (chart_line_t){name_line(call, &scenarios[i * length]), points + i * length,
                                  length, false};
    }

    const bool written =
        describe(scenarios, count, subtitle, sizeof subtitle)
            ? line_chart_write(&chart, subtitle, path, call->data_directory, failure)
            : fail_no_memory(failure);
    free(points);
    return written;
}
