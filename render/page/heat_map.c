#include "render/page/heat_map.h"

#include <math.h>

#include "render/page/axis.h"
#include "render/page/markup.h"

/* Opacities, of which the strongest still lets the text be read. */
#define PALEST 0.04
#define STRONGEST 0.66
#define CELL_WIDTH (100.0 / RECOMMEND_CANDIDATES)

/* In pixels. */
enum {
    TOP = 22,
    CELL_HEIGHT = 42,
    BASELINE = 25,
    BOTTOM = 48,
};

static void draw_row(FILE *stream, const heat_row_t *row, int y, double highest)
{
    markup(stream, "<text x=\"-8\" y=\"%d\" text-anchor=\"end\">%d</text>\n", y + BASELINE,
           row->clients);
    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        const result_t *result = &row->results[i];
        const double tps = result->metric[METRIC_TPS];
        const double share = highest > 0 ? tps / highest : 0;

        markup(stream,
               "<g><title>clients %d, locks %d: %s TPS, limit: %s</title>"
               "<rect class=\"heat\" x=\"%.2f%%\" y=\"%d\" width=\"%.2f%%\" height=\"%d\" rx=\"4\" "
               "fill-opacity=\"%.2f\"/>"
               "<text class=\"cell\" x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\">%s</text></g>\n",
               row->clients, row->locks[i], cell_for_people(cell_number(tps)).text,
               cause_name(result->bottleneck), i * CELL_WIDTH, y, CELL_WIDTH, CELL_HEIGHT,
               PALEST + (STRONGEST - PALEST) * share * share, (i + 0.5) * CELL_WIDTH, y + BASELINE,
               spell_briefly(tps).text);
    }
}

void heat_map_draw(FILE *stream, const heat_row_t *rows, int count)
{
    const int bottom = TOP + count * CELL_HEIGHT;
    double highest = 0;

    for (int row = 0; row < count; row++)
        for (int i = 0; i < RECOMMEND_CANDIDATES; i++)
            highest = fmax(highest, rows[row].results[i].metric[METRIC_TPS]);

    markup(stream,
           "<div class=\"beside-labels\"><svg class=\"chart hue0\" width=\"100%%\" height=\"%d\" "
           "role=\"img\" aria-label=\"TPS for each number of locks and of clients\">\n"
           "<text x=\"-8\" y=\"%d\" text-anchor=\"end\">clients</text>\n",
           bottom + BOTTOM, TOP - 8);
    for (int row = 0; row < count; row++)
        draw_row(stream, &rows[row], bottom - (row + 1) * CELL_HEIGHT, highest);
    for (int i = 0; i < RECOMMEND_CANDIDATES; i++)
        markup(stream, "<text x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\">%d</text>\n",
               (i + 0.5) * CELL_WIDTH, bottom + 20, rows[0].locks[i]);
    markup(stream, "<text x=\"50%%\" y=\"%d\" text-anchor=\"middle\">locks</text></svg></div>\n",
           bottom + BOTTOM - 6);
}
