#include "render/page/line_chart.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "render/page/axis.h"
#include "render/page/markup.h"

#define WIDE_RANGE 8.0
#define INSET 4.0 /* percent of the width, beside the outermost points */

/* In pixels. */
enum {
    PLOT_TOP = 32,
    PLOT_HEIGHT = 260,
    PLOT_BOTTOM = PLOT_TOP + PLOT_HEIGHT,

    PHONE_WIDTH = 280,
};

enum {
    COLOURS = 6,
    DASHES = MOST_CHART_LINES / COLOURS
};

typedef struct {
    FILE *stream;
    const line_chart_t *chart;
    axis_t tps;
    double least_x;
    double greatest_x;
} plot_t;

chart_point_t chart_point_at(const walsim_table_t *table, size_t row, const char *x_name)
{
    return (chart_point_t){walsim_number(table, row, x_name), cell_at(table, row, x_name),
                           walsim_number(table, row, "tps"), walsim_number(table, row, "tps_low"),
                           walsim_number(table, row, "tps_high")};
}

static int by_x(const void *a, const void *b)
{
    const double difference = ((const chart_point_t *)a)->x - ((const chart_point_t *)b)->x;
    return (difference > 0) - (difference < 0);
}

void chart_points_sort(chart_point_t *points, size_t count)
{
    qsort(points, count, sizeof *points, by_x);
}

static plot_t lay_out(FILE *stream, const line_chart_t *chart)
{
    plot_t plot = {stream, chart, .least_x = INFINITY, .greatest_x = -INFINITY};
    double highest = 0;

    for (size_t i = 0; i < chart->line_count; i++) {
        for (size_t j = 0; j < chart->lines[i].count; j++) {
            const chart_point_t *point = &chart->lines[i].points[j];
            plot.least_x = fmin(plot.least_x, point->x);
            plot.greatest_x = fmax(plot.greatest_x, point->x);
            highest = fmax(highest, fmax(point->tps, point->high));
        }
    }
    plot.tps = axis_covering(0, highest);
    return plot;
}

static bool is_logarithmic(const plot_t *plot)
{
    return !plot->chart->categories && !plot->chart->is_linear && plot->least_x > 0 &&
           plot->greatest_x >= WIDE_RANGE * plot->least_x;
}

static double x_of(const plot_t *plot, double x)
{
    const double least = plot->least_x;
    const double greatest = plot->greatest_x;
    const double inset = plot->chart->categories ? 50 / (greatest - least + 1) : INSET;

    if (greatest == least)
        return 50;
    const double share = is_logarithmic(plot) ? log(x / least) / log(greatest / least)
                                              : (x - least) / (greatest - least);
    return inset + (100 - 2 * inset) * share;
}

static double y_of(const plot_t *plot, double tps)
{
    return PLOT_BOTTOM - PLOT_HEIGHT * axis_share(plot->tps, tps);
}

static double reach_of(const chart_point_t *point)
{
    return CHARACTER_WIDTH * (double)(strlen(cell_for_people(point->label).text) + 1) / 2;
}

/*
 * Labels the points beyond `*free_from` pixels that have room, on a plot `width` pixels wide. Room
 * is kept for the last, since it says how far the line goes.
 */
static void label_points(const plot_t *plot, const chart_line_t *line, int width, double *free_from)
{
    for (size_t i = 0; i < line->count && !line->is_curve; i++) {
        const chart_point_t *point = &line->points[i];
        const chart_point_t *last = &line->points[line->count - 1];
        const double x = x_of(plot, point->x);
        const double free_to = x_of(plot, last->x) / 100 * width - reach_of(last);

        if (x / 100 * width - reach_of(point) < *free_from ||
            (i > 0 && point < last && x / 100 * width + reach_of(point) > free_to))
            continue;
        *free_from = x / 100 * width + reach_of(point);
        markup(plot->stream, "<text x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\">%s</text>\n", x,
               PLOT_BOTTOM + LINE_HEIGHT, cell_for_people(point->label).text);
    }
}

static void draw_axes(const plot_t *plot, int width)
{
    double free_from = -INFINITY;

    for (int i = plot->tps.first; i <= plot->tps.last; i++) {
        const double y = y_of(plot, i * plot->tps.step);
        markup(plot->stream,
               "<line class=\"%s\" x2=\"100%%\" y1=\"%.1f\" y2=\"%.1f\"/>"
               "<text x=\"-8\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n",
               i == 0 ? "axis" : "grid", y, y, y + 4, spell_briefly(i * plot->tps.step).text);
    }
    for (size_t i = 0; i < plot->chart->line_count; i++)
        label_points(plot, &plot->chart->lines[i], width, &free_from);
    markup(plot->stream,
           "<text x=\"-8\" y=\"%d\" text-anchor=\"end\">TPS</text>"
           "<text x=\"50%%\" y=\"%d\" text-anchor=\"middle\">%s%s</text>\n",
           PLOT_TOP - 18, CHART_HEIGHT - 6, plot->chart->x_name,
           is_logarithmic(plot) ? " (on a logarithmic scale)" : "");
}

static void begin_line(FILE *stream, const chart_line_t *line, size_t index)
{
    if (line->measured)
        markup(stream, "<g class=\"measured\">");
    else if (line->is_curve)
        markup(stream, "<g class=\"hue%zu curve%zu\">", index % COLOURS, index);
    else
        markup(stream, "<g class=\"hue%zu dash%zu\">", index % COLOURS, index / COLOURS % DASHES);
}

static const char *mark_of(const chart_line_t *line, size_t index)
{
    static const char *const marks[COLOURS] = {
        "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
        "M-3.6-3.6h7.2v7.2h-7.2z",
        "M0-5.2l5 8.7h-10z",
        "M0-5.2l5.2 5.2-5.2 5.2-5.2-5.2z",
        "M0 5.2l5-8.7h-10z",
        "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
    };
    return line->measured ? "M0-6l6 6-6 6-6-6z" : marks[index % COLOURS];
}

static void draw_line(const plot_t *plot, size_t index)
{
    const chart_line_t *line = &plot->chart->lines[index];

    begin_line(plot->stream, line, index);
    for (size_t i = 0; i < line->count; i++) {
        const chart_point_t *point = &line->points[i];
        const double x = x_of(plot, point->x);
        const double y = y_of(plot, point->tps);

        if (i + 1 < line->count && !line->measured && !plot->chart->categories)
            markup(plot->stream,
                   "<line class=\"trend\" x1=\"%.2f%%\" y1=\"%.1f\" x2=\"%.2f%%\" y2=\"%.1f\"/>", x,
                   y, x_of(plot, point[1].x), y_of(plot, point[1].tps));
        if (line->is_curve)
            continue;
        markup(plot->stream,
               "<svg x=\"%.2f%%\" y=\"%.1f\" overflow=\"visible\"><title>%s, %s %s: %s TPS</title>",
               x, y, line->name.text, plot->chart->x_name, cell_for_people(point->label).text,
               cell_for_people(cell_number(point->tps)).text);
        if (point->high > point->low)
            markup(plot->stream, "<path class=\"interval\" d=\"M-5 %.1fh10m-5 0V%.1fm-5 0h10\"/>",
                   y_of(plot, point->high) - y, y_of(plot, point->low) - y);
        markup(plot->stream, "<path class=\"mark\" d=\"%s\"/></svg>\n", mark_of(line, index));
    }
    markup(plot->stream, "</g>\n");
}

void line_chart_draw_plot(FILE *stream, const line_chart_t *chart, int least_width)
{
    const plot_t plot = lay_out(stream, chart);

    draw_axes(&plot, least_width);
    if (chart->singled_out != NULL) {
        const double x = x_of(&plot, chart->singled_out->x);
        const char *anchor = x < 20 ? "start" : "middle";
        markup(stream,
               "<line class=\"pointer\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%d\" y2=\"%d\"/>"
               "<text class=\"strong\" x=\"%.2f%%\" y=\"%d\" text-anchor=\"%s\">%s</text>\n",
               x, x, PLOT_TOP - 12, PLOT_BOTTOM, x, PLOT_TOP - 18, x > 85 ? "end" : anchor,
               chart->remark);
    }
    for (size_t i = 0; i < chart->line_count; i++)
        draw_line(&plot, i);
}

void line_chart_draw_key(FILE *stream, const chart_line_t *line, size_t index)
{
    begin_line(stream, line, index);
    if (!line->measured)
        markup(stream, "<line class=\"trend\" x1=\"-14\" x2=\"14\"/>");
    if (!line->is_curve)
        markup(stream, "<path class=\"mark\" d=\"%s\"/>", mark_of(line, index));
    markup(stream, "</g>");
}

void line_chart_draw(FILE *stream, const line_chart_t *chart)
{
    markup(stream,
           "<div class=\"beside-labels\"><svg class=\"chart\" width=\"100%%\" height=\"%d\" "
           "role=\"img\" aria-label=\"TPS against %s\">\n",
           CHART_HEIGHT, chart->x_name);
    line_chart_draw_plot(stream, chart, PHONE_WIDTH);
    markup(stream, "</svg></div>\n<ul class=\"legend\">\n");
    for (size_t i = 0; i < chart->line_count; i++) {
        markup(stream, "<li><svg class=\"chart\" width=\"28\" height=\"14\" "
                       "viewBox=\"-14 -7 28 14\" aria-hidden=\"true\">");
        line_chart_draw_key(stream, &chart->lines[i], i);
        markup(stream, "</svg><span>%s</span></li>\n", chart->lines[i].name.text);
    }
    markup(stream, "</ul>\n");
}
