#include "render/page/heat_map.h"

#include "render/page/axis.h"
#include "render/page/markup.h"
#include "render/view.h"

/* Opacities, of which the strongest still lets the text be read. */
#define PALEST 0.04
#define STRONGEST 0.66

/* In pixels. */
enum {
    TOP = 22,
    CELL_HEIGHT = 42,
    BASELINE = 25,
    BOTTOM = 48,
};

static void draw_row(FILE *stream, const walsim_answer_t *report, rows_range_t cells, int y)
{
    const double highest = greatest_of(report, all_rows(report), "tps");
    const double width = 100.0 / (double)(cells.end - cells.first);
    const int clients = (int)walsim_number(report, cells.first, "clients");

    markup(stream, "<text x=\"-8\" y=\"%d\" text-anchor=\"end\">%d</text>\n", y + BASELINE,
           clients);
    for (size_t cell = cells.first; cell < cells.end; cell++) {
        const double i = (double)(cell - cells.first);
        const double tps = walsim_number(report, cell, "tps");
        const double share = highest > 0 ? tps / highest : 0;

        markup(stream,
               "<g><title>clients %d, locks %d: %s TPS, limit: %s</title>"
               "<rect class=\"heat\" x=\"%.2f%%\" y=\"%d\" width=\"%.2f%%\" height=\"%d\" rx=\"4\" "
               "fill-opacity=\"%.2f\"/>"
               "<text class=\"cell\" x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\">%s</text></g>\n",
               clients, (int)walsim_number(report, cell, "locks"),
               cell_for_people(cell_number(tps)).text, text_at(report, cell, "bottleneck"),
               i * width, y, width, CELL_HEIGHT, PALEST + (STRONGEST - PALEST) * share * share,
               (i + 0.5) * width, y + BASELINE, spell_briefly(tps).text);
    }
}

void heat_map_draw(FILE *stream, const walsim_answer_t *report, size_t columns)
{
    const int count = (int)(walsim_rows(report) / columns);
    const int bottom = TOP + count * CELL_HEIGHT;

    markup(stream,
           "<div class=\"beside-labels\"><svg class=\"chart hue0\" width=\"100%%\" height=\"%d\" "
           "role=\"img\" aria-label=\"TPS for each number of locks and of clients\">\n"
           "<text x=\"-8\" y=\"%d\" text-anchor=\"end\">clients</text>\n",
           bottom + BOTTOM, TOP - 8);
    for (int row = 0; row < count; row++)
        draw_row(stream, report, (rows_range_t){(size_t)row * columns, (size_t)(row + 1) * columns},
                 bottom - (row + 1) * CELL_HEIGHT);
    for (size_t i = 0; i < columns; i++)
        markup(stream, "<text x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\">%d</text>\n",
               ((double)i + 0.5) * 100 / (double)columns, bottom + 20,
               (int)walsim_number(report, i, "locks"));
    markup(stream, "<text x=\"50%%\" y=\"%d\" text-anchor=\"middle\">locks</text></svg></div>\n",
           bottom + BOTTOM - 6);
}
