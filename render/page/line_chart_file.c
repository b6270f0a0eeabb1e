/* A line chart as an SVG file of its own, with a title, its styles and its legend. */
#include <string.h>

#include "base/wrap.h"
#include "render/page/line_chart.h"
#include "render/page/markup.h"
#include "render/page/page.h"

/* In pixels. */
enum {
    FILE_WIDTH = 760,
    FILE_MARGIN = 24,
    FILE_PLOT_LEFT = 68,
    FILE_PLOT_WIDTH = FILE_WIDTH - FILE_PLOT_LEFT - 2 * FILE_MARGIN,
    FILE_COLUMNS = (FILE_WIDTH - 2 * FILE_MARGIN) / CHARACTER_WIDTH,
    KEY_WIDTH = 36,
};

/* Returns the y below the text. Without a stream it only measures. */
static int write_wrapped(FILE *stream, const char *text, int y)
{
    for (; *text != '\0'; y += LINE_HEIGHT) {
        const size_t length = first_line_length(text, FILE_COLUMNS);
        if (stream != NULL) {
            markup(stream, "<text x=\"%d\" y=\"%d\">", FILE_MARGIN, y);
            markup_text(stream, text, length);
            markup(stream, "</text>\n");
        }
        text += length + strspn(text + length, " ");
    }
    return y;
}

/* The same for the legend. */
static int write_legend(FILE *stream, const line_chart_t *chart, int y)
{
    int x = FILE_PLOT_LEFT;

    for (size_t i = 0; i < chart->line_count; i++) {
        const char *name = chart->lines[i].name.text;
        const int width = KEY_WIDTH + CHARACTER_WIDTH * (int)(strlen(name) + 2);
        if (i > 0 && x + width > FILE_WIDTH) {
            x = FILE_PLOT_LEFT;
            y += LINE_HEIGHT;
        }
        if (stream != NULL) {
            markup(stream, "<g transform=\"translate(%d %d)\">", x + 14, y);
            line_chart_draw_key(stream, &chart->lines[i], i);
            markup(stream, "<text x=\"20\" y=\"4\">%s</text></g>\n", name);
        }
        x += width;
    }
    return y + LINE_HEIGHT;
}

bool line_chart_write(const line_chart_t *chart, const char *subtitle, const char *path,
                      failure_t *failure)
{
    const int title_y = FILE_MARGIN + 10;
    const int subtitle_y = title_y + LINE_HEIGHT + 2;
    const int top = write_wrapped(NULL, subtitle, subtitle_y);
    const int legend_y = top + CHART_HEIGHT + LINE_HEIGHT;
    const int height = write_legend(NULL, chart, legend_y) + 4;
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    markup(file.stream,
           "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" width=\"%d\" height=\"%d\" "
           "viewBox=\"0 0 %d %d\" role=\"img\">\n<title>TPS against %s</title>\n<style>\n",
           FILE_WIDTH, height, FILE_WIDTH, height, chart->x_name);
    if (!page_include(file.stream, "chart.css", failure)) {
        output_file_abandon(&file);
        return false;
    }
    markup(file.stream,
           "</style>\n<rect class=\"paper\" width=\"100%%\" height=\"100%%\" rx=\"8\"/>\n"
           "<text class=\"strong heading\" x=\"%d\" y=\"%d\">Throughput against %s</text>\n",
           FILE_MARGIN, title_y, chart->x_name);
    write_wrapped(file.stream, subtitle, subtitle_y);
    markup(file.stream, "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" overflow=\"visible\">\n",
           FILE_PLOT_LEFT, top, FILE_PLOT_WIDTH, CHART_HEIGHT);
    line_chart_draw_plot(file.stream, chart, FILE_PLOT_WIDTH);
    markup(file.stream, "</svg>\n");
    write_legend(file.stream, chart, legend_y);
    markup(file.stream, "</svg>\n");
    return output_file_commit(&file, failure);
}
