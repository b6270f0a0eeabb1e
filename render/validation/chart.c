/*
 * One row for each point: its settings, a bar for the measurement, and a mark for the model. A set
 * that is about scaling gets panels instead.
 */
#include "render/validation/chart.h"

#include "base/io/output_file.h"
#include "base/words.h"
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
    const charted_set_t *set;
    int left; /* of the plot */
    axis_t axis;
} chart_t;

static double x_of_tps(const chart_t *chart, double tps)
{
    return chart->left + PLOT_WIDTH * axis_share(chart->axis, tps);
}

static double x_of(const chart_t *chart, size_t row, const char *column)
{
    return x_of_tps(chart, walsim_number(chart->set->points, row, column));
}

static const char *differing(const charted_set_t *set)
{
    return text_at(set->sets, set->set, "differing");
}

/* The settings that tell the points apart: their values or, past the last row, their names. */
static void write_labels(const chart_t *chart, size_t row, int y)
{
    for (int i = 0; i < words_count(differing(chart->set)); i++) {
        const word_t name = words_at(differing(chart->set), i);
        const int x = (i + 1) * LABEL_WIDTH;

        if (row == chart->set->rows.end)
            draw_text(chart->stream, x, y, "text-anchor=\"end\" font-weight=\"bold\"", name.text);
        else
            draw_text(chart->stream, x, y, "text-anchor=\"end\"",
                      spell_at(chart->set->points, row, name.text).text);
    }
}

static void write_row(const chart_t *chart, size_t row, int y)
{
    const charted_set_t *set = chart->set;

    write_labels(chart, row, y + 4);
    draw_bar(chart->stream, chart->left, x_of(chart, row, "tps_measured"), y);
    if (!is_fitted(set, row) && set->has_intervals)
        draw_stroke(chart->stream, x_of(chart, row, "tps_low"), y, x_of(chart, row, "tps_high"), y,
                    PREDICTED_COLOUR);
    draw_mark(chart->stream, x_of(chart, row, "tps"), y, is_fitted(set, row));
    draw_error(chart->stream, chart->left + PLOT_WIDTH + ERROR_WIDTH, y + 4, "end", set, row);
}

static void write_frame(const chart_t *chart, int bottom)
{
    write_labels(chart, chart->set->rows.end, TOP - 6);
    draw_text(chart->stream, chart->left + PLOT_WIDTH + ERROR_WIDTH, TOP - 6,
              "text-anchor=\"end\" font-weight=\"bold\"", "error");
    for (int i = 0; i <= chart->axis.last; i++) {
        double x = x_of_tps(chart, i * chart->axis.step);
        char label[32];

        snprintf(label, sizeof label, "%.10g", i * chart->axis.step);
        draw_stroke(chart->stream, x, TOP, x, bottom, GRID_COLOUR);
        draw_text(chart->stream, x, bottom + 16, "text-anchor=\"middle\"", label);
    }
    draw_text(chart->stream, chart->left + PLOT_WIDTH / 2.0, bottom + 34, "text-anchor=\"middle\"",
              "transactions per second");
}

static void rows_draw(FILE *stream, const charted_set_t *set)
{
    const chart_t chart = {stream, set, CHART_MARGIN + words_count(differing(set)) * LABEL_WIDTH,
                           axis_covering(0, highest_tps(set))};
    const int bottom = TOP + (int)(set->rows.end - set->rows.first) * ROW_HEIGHT;

    draw_heading(stream, set, chart.left + PLOT_WIDTH + ERROR_WIDTH + CHART_MARGIN,
                 bottom + BOTTOM);
    write_frame(&chart, bottom);
    for (size_t row = set->rows.first; row < set->rows.end; row++)
        write_row(&chart, row, TOP + (int)(row - set->rows.first) * ROW_HEIGHT + ROW_HEIGHT / 2);
}

bool validation_chart_write(const walsim_answer_t *answer, size_t set, const char *path,
                            failure_t *failure)
{
    const walsim_table_t *points = walsim_table(answer, "points");
    const charted_set_t charted = {walsim_table(answer, "sets"), set, points, rows_of(points, set),
                                   !flag_at(walsim_table(answer, "summary"), 0, "errors_only")};
    output_file_t file;

    if (charted.rows.first == charted.rows.end)
        return true;
    if (!output_file_open(&file, path, failure))
        return false;
    (panels_suit(&charted) ? panels_draw : rows_draw)(file.stream, &charted);
    fputs("</svg>\n", file.stream);
    return output_file_commit(&file, failure);
}
