/*
 * One row for each point: its settings, a bar for the measurement, and a mark for the model. A set
 * that is about scaling gets panels instead.
 */
#include "render/validation/chart.h"

#include "base/io/output_file.h"
#include "render/page/axis.h"
#include "render/validation/marks.h"
#include "render/validation/panels.h"

enum {
    ROW_HEIGHT = 18,
    TOP = 78,
    BOTTOM = 46,
    LABEL_WIDTH = 96,
    PLOT_WIDTH = 440,
    ERROR_WIDTH = 56,
};

typedef struct {
    FILE *stream;
    const points_t *points;
    int left; /* of the plot */
    axis_t axis;
    bool has_intervals;
} chart_t;

static double x_of(const chart_t *chart, double tps)
{
    return chart->left + PLOT_WIDTH * axis_share(chart->axis, tps);
}

/* The settings that tell the points apart: their values, or with no scenario their names. */
static void write_labels(const chart_t *chart, const scenario_t *scenario, int y)
{
    int x = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        if (!points_vary(chart->points, id))
            continue;
        x += LABEL_WIDTH;
        if (scenario == NULL)
            draw_text(chart->stream, x, y, "text-anchor=\"end\" font-weight=\"bold\"",
                      setting(id)->name);
        else
            draw_text(chart->stream, x, y, "text-anchor=\"end\"",
                      cell_for_people(cell_setting(scenario, id)).text);
    }
}

static void write_row(const chart_t *chart, const outcome_t *outcome, int y)
{
    const result_t *result = &outcome->result;

    write_labels(chart, &outcome->point->scenario, y + 4);
    draw_bar(chart->stream, chart->left, x_of(chart, outcome->point->measured[METRIC_TPS]), y);
    if (!outcome->fitted && chart->has_intervals)
        draw_stroke(chart->stream, x_of(chart, result->tps_low), y, x_of(chart, result->tps_high),
                    y, PREDICTED_COLOUR);
    draw_mark(chart->stream, x_of(chart, result->metric[METRIC_TPS]), y, outcome->fitted);
    draw_error(chart->stream, chart->left + PLOT_WIDTH + ERROR_WIDTH, y + 4, "end", outcome);
}

static void write_frame(const chart_t *chart, int bottom)
{
    write_labels(chart, NULL, TOP - 6);
    draw_text(chart->stream, chart->left + PLOT_WIDTH + ERROR_WIDTH, TOP - 6,
              "text-anchor=\"end\" font-weight=\"bold\"", "error");
    for (int i = 0; i <= chart->axis.last; i++) {
        double x = x_of(chart, i * chart->axis.step);
        char label[32];

        snprintf(label, sizeof label, "%.10g", i * chart->axis.step);
        draw_stroke(chart->stream, x, TOP, x, bottom, GRID_COLOUR);
        draw_text(chart->stream, x, bottom + 16, "text-anchor=\"middle\"", label);
    }
    draw_text(chart->stream, chart->left + PLOT_WIDTH / 2.0, bottom + 34, "text-anchor=\"middle\"",
              "transactions per second");
}

static void rows_draw(FILE *stream, const validation_t *validation, const char *title)
{
    chart_t chart = {.stream = stream,
                     .points = validation->points,
                     .left = CHART_MARGIN,
                     .axis = axis_covering(0, highest_tps(validation)),
                     .has_intervals = !validation->errors_only};
    int bottom = TOP + (int)chart.points->count * ROW_HEIGHT;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        chart.left += points_vary(chart.points, id) ? LABEL_WIDTH : 0;
    draw_heading(stream, validation, title, chart.left + PLOT_WIDTH + ERROR_WIDTH + CHART_MARGIN,
                 bottom + BOTTOM);
    write_frame(&chart, bottom);
    for (size_t i = 0; i < chart.points->count; i++)
        write_row(&chart, &validation->outcomes[i], TOP + (int)i * ROW_HEIGHT + ROW_HEIGHT / 2);
}

bool validation_chart_write(const validation_t *validation, const char *title, const char *path,
                            failure_t *failure)
{
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    if (panels_suit(validation->points))
        panels_draw(file.stream, validation, title);
    else
        rows_draw(file.stream, validation, title);
    fputs("</svg>\n", file.stream);
    return output_file_commit(&file, failure);
}
