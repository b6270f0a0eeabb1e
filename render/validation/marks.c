#include "render/validation/marks.h"

#include <math.h>
#include <string.h>

#include "render/page/markup.h"

bool is_fitted(const charted_set_t *set, size_t row)
{
    return strcmp(text_at(set->points, row, "role"), "fitted") == 0;
}

void draw_text(FILE *stream, double x, double y, const char *attributes, const char *text)
{
    fprintf(stream, "<text x=\"%.0f\" y=\"%.0f\" %s>", x, y, attributes);
    markup(stream, "%s</text>\n", text);
}

void draw_bar(FILE *stream, double from, double to, double y)
{
    fprintf(stream,
            "<rect x=\"%.1f\" y=\"%.0f\" width=\"%.1f\" height=\"12\" fill=\"" MEASURED_COLOUR
            "\"/>\n",
            from, y - 6, to - from);
}

void draw_stroke(FILE *stream, double x1, double y1, double x2, double y2, const char *colour)
{
    fprintf(stream, "<path d=\"M%.1f %.0fL%.1f %.0f\" stroke=\"%s\" stroke-width=\"1.5\"/>\n", x1,
            y1, x2, y2, colour);
}

void draw_mark(FILE *stream, double x, double y, bool fitted)
{
    fprintf(stream, "<circle cx=\"%.1f\" cy=\"%.0f\" r=\"3.5\" fill=\"%s\" stroke=\"%s\"/>\n", x, y,
            fitted ? "white" : PREDICTED_COLOUR, fitted ? FITTED_COLOUR : PREDICTED_COLOUR);
}

void draw_error(FILE *stream, double x, double y, const char *anchor, const charted_set_t *set,
                size_t row)
{
    char attributes[64];
    char error[32];

    snprintf(attributes, sizeof attributes, "text-anchor=\"%s\" fill=\"%s\"", anchor,
             is_fitted(set, row) ? FITTED_COLOUR : PREDICTED_COLOUR);
    snprintf(error, sizeof error, "%+ld%%", lround(100 * walsim_number(set->points, row, "error")));
    draw_text(stream, x, y, attributes, error);
}

void draw_heading(FILE *stream, const charted_set_t *set, int width, int height)
{
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"11\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            width, height, width, height);
    draw_text(stream, CHART_MARGIN, 22, "font-size=\"15\" font-weight=\"bold\"",
              text_at(set->sets, set->set, "set"));
    draw_bar(stream, CHART_MARGIN, CHART_MARGIN + 20, 42);
    draw_text(stream, CHART_MARGIN + 26, 46, "", "measured");
    draw_mark(stream, 120, 42, true);
    draw_text(stream, 130, 46, "", "fitted to this row");
    draw_stroke(stream, 250, 42, 278, 42, PREDICTED_COLOUR);
    draw_mark(stream, 264, 42, false);
    draw_text(stream, 284, 46, "",
              set->has_intervals ? "predicted, with its 95% interval" : "predicted");
}

double highest_tps(const charted_set_t *set)
{
    return fmax(greatest_of(set->points, set->rows, "tps_measured"),
                greatest_of(set->points, set->rows, "tps_high"));
}
