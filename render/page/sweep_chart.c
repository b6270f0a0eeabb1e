#include "render/page/sweep_chart.h"

#include <stdlib.h>

#include "api/columns.h"
#include "base/io/output_file.h"
#include "render/page/line_chart.h"
#include "render/prose.h"

enum {
    SUBTITLE_SIZE = 1024
};

static const variation_t *last_variation(const question_t *question)
{
    return &question->axes[question->axis_count - 1];
}

static size_t count_lines(const question_t *question)
{
    return question_count(question) / last_variation(question)->values.count;
}

static bool has_categories(setting_id_t id)
{
    const setting_type_t type = setting(id)->type;
    return type == TYPE_NAME || type == TYPE_CHOICE || type == TYPE_BOOLEAN;
}

bool sweep_chart_check(const question_t *question, failure_t *failure)
{
    if (count_lines(question) > MOST_CHART_LINES)
        return fail(failure, FAILURE_INPUT,
                    "--chart: %zu lines are too many to tell apart, and the limit is %d; put the "
                    "--vary with the most values last",
                    count_lines(question), MOST_CHART_LINES);
    return true;
}

static void append_setting(char *buffer, size_t size, const scenario_t *scenario, setting_id_t id)
{
    append_text(buffer, size, "%s%s=%s", *buffer != '\0' ? ", " : "", setting(id)->name,
                cell_for_people(cell_setting(scenario, id)).text);
}

static spelling_t name_line(const question_t *question, const scenario_t *scenario)
{
    spelling_t name = {0};

    for (size_t i = 0; i + 1 < question->axis_count; i++)
        append_setting(name.text, sizeof name.text, scenario, question->axes[i].id);
    return question->axis_count > 1 ? name : (spelling_t){"simulated"};
}

/* What all the scenarios share, of the settings that a table would show to programs. */
static void describe(const answer_t *answer, char *buffer, size_t size)
{
    const setting_list_t differing = differing_settings(answer->scenarios, answer->count);

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(answer->scenarios, id) && !setting_list_has(&differing, id))
            append_setting(buffer, size, answer->scenarios, id);
    append_text(buffer, size, "%sSimulated by walsim, with 95%% intervals.",
                *buffer != '\0' ? ". " : "");
}

bool sweep_chart_write(const question_t *question, const answer_t *answer, const char *path,
                       failure_t *failure)
{
    const setting_id_t id = last_variation(question)->id;
    const size_t length = last_variation(question)->values.count;
    const size_t count = question_count(question);
    chart_line_t lines[MOST_CHART_LINES];
    const line_chart_t chart = {.x_name = setting(id)->name,
                                .categories = has_categories(id),
                                .lines = lines,
                                .line_count = count_lines(question)};
    chart_point_t *points = calloc(count, sizeof *points);
    char subtitle[SUBTITLE_SIZE] = "";

    if (points == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < count; i++) {
        const scenario_t *scenario = &answer->scenarios[answer->of[i]];
        const double x = chart.categories ? (double)(i % length) : scenario->value[id];
        points[i] = chart_point(x, cell_setting(scenario, id), &answer->results[answer->of[i]]);
    }
    for (size_t i = 0; i < chart.line_count; i++) {
        chart_points_sort(points + i * length, length);
        lines[i] = (chart_line_t){name_line(question, &answer->scenarios[answer->of[i * length]]),
                                  points + i * length, length, false};
    }

    describe(answer, subtitle, sizeof subtitle);
    const bool written =
        line_chart_write(&chart, subtitle, path, question->walsim->host.data_directory, failure);
    free(points);
    return written;
}
