#include "render/validation/panels.h"

#include <math.h>

#include "base/words.h"
#include "render/page/axis.h"

enum {
    TOP = 60,
    WIDTH = 780,
    LEFT = 56,
    PLOT_WIDTH = WIDTH - LEFT - CHART_MARGIN,
    INSET = 24,
    ABOVE_PLOT = 42,
    PLOT_HEIGHT = 170,
    PANEL_HEIGHT = ABOVE_PLOT + PLOT_HEIGHT + 40,
};

/* All panels have the same axes. That of the clients is logarithmic. */
typedef struct {
    FILE *stream;
    const charted_set_t *set;
    axis_t tps;
    double fewest_clients;
    double most_clients;
    int bottom; /* of the plot at hand */
} panel_t;

static double clients_of(const charted_set_t *set, size_t row)
{
    return walsim_number(set->points, row, "clients");
}

/* The row at which a point's series starts. */
static size_t series_of(const charted_set_t *set, size_t row)
{
    return set->rows.first + (size_t)walsim_number(set->points, row, "series");
}

static size_t count_series(const charted_set_t *set)
{
    size_t count = 0;

    for (size_t row = set->rows.first; row < set->rows.end; row++)
        count += series_of(set, row) == row;
    return count;
}

bool panels_suit(const charted_set_t *set)
{
    return flag_at(set->sets, set->set, "by_role") &&
           words_find(text_at(set->sets, set->set, "differing"), "clients") >= 0 &&
           2 * count_series(set) <= set->rows.end - set->rows.first;
}

static double x_of(const panel_t *panel, size_t row)
{
    return LEFT + INSET +
           (PLOT_WIDTH - 2 * INSET) * log(clients_of(panel->set, row) / panel->fewest_clients) /
               log(panel->most_clients / panel->fewest_clients);
}

static double y_of_tps(const panel_t *panel, double tps)
{
    return panel->bottom - PLOT_HEIGHT * axis_share(panel->tps, tps);
}

static double y_of(const panel_t *panel, size_t row, const char *column)
{
    return y_of_tps(panel, walsim_number(panel->set->points, row, column));
}

static void draw_frame(const panel_t *panel, size_t row)
{
    const char *settings = text_at(panel->set->sets, panel->set->set, "differing_in_series");
    char name[256] = "TPS";

    for (int i = 0; i < words_count(settings); i++)
        append_text(name, sizeof name, ", %s=%s", words_at(settings, i).text,
                    spell_at(panel->set->points, row, words_at(settings, i).text).text);
    draw_text(panel->stream, CHART_MARGIN, panel->bottom - PLOT_HEIGHT - 26, "", name);
    for (int i = 0; i <= panel->tps.last; i++) {
        double y = y_of_tps(panel, i * panel->tps.step);

        draw_stroke(panel->stream, LEFT, y, LEFT + PLOT_WIDTH, y, GRID_COLOUR);
        draw_text(panel->stream, LEFT - 6, y + 4, "text-anchor=\"end\"",
                  spell_briefly(i * panel->tps.step).text);
    }
    draw_text(panel->stream, LEFT + PLOT_WIDTH / 2.0, panel->bottom + 32, "text-anchor=\"middle\"",
              "clients");
}

/* The point of the same series with the next higher number of clients, or the point itself. */
static size_t next_in_series(const charted_set_t *set, size_t row)
{
    size_t next = row;

    for (size_t other = set->rows.first; other < set->rows.end; other++)
        if (series_of(set, other) == series_of(set, row) &&
            clients_of(set, other) > clients_of(set, row) &&
            (next == row || clients_of(set, other) < clients_of(set, next)))
            next = other;
    return next;
}

static void draw_measurement(const panel_t *panel, size_t row)
{
    const size_t next = next_in_series(panel->set, row);
    const double x = x_of(panel, row);
    const double y = y_of(panel, row, "tps_measured");

    if (next != row)
        draw_stroke(panel->stream, x, y, x_of(panel, next), y_of(panel, next, "tps_measured"),
                    MEASURED_COLOUR);
    draw_bar(panel->stream, x - 6, x + 6, y);
    draw_text(panel->stream, x, panel->bottom + 18, "text-anchor=\"middle\"",
              spell_at(panel->set->points, row, "clients").text);
}

static void draw_outcome(const panel_t *panel, size_t row)
{
    const double x = x_of(panel, row);

    if (!is_fitted(panel->set, row) && panel->set->has_intervals)
        draw_stroke(panel->stream, x, y_of(panel, row, "tps_low"), x, y_of(panel, row, "tps_high"),
                    PREDICTED_COLOUR);
    draw_mark(panel->stream, x, y_of(panel, row, "tps"), is_fitted(panel->set, row));
    draw_error(panel->stream, x, panel->bottom - PLOT_HEIGHT - 9, "middle", panel->set, row);
}

static void draw_series(const panel_t *panel, size_t first)
{
    draw_frame(panel, first);
    for (size_t row = first; row < panel->set->rows.end; row++)
        if (series_of(panel->set, row) == first)
            draw_measurement(panel, row);
    for (size_t row = first; row < panel->set->rows.end; row++)
        if (series_of(panel->set, row) == first)
            draw_outcome(panel, row);
}

void panels_draw(FILE *stream, const charted_set_t *set)
{
    panel_t panel = {.stream = stream,
                     .set = set,
                     .tps = axis_covering(0, highest_tps(set)),
                     .fewest_clients = INFINITY,
                     .most_clients = greatest_of(set->points, set->rows, "clients"),
                     .bottom = TOP + ABOVE_PLOT + PLOT_HEIGHT};

    for (size_t row = set->rows.first; row < set->rows.end; row++)
        panel.fewest_clients = fmin(panel.fewest_clients, clients_of(set, row));
    draw_heading(stream, set, WIDTH, TOP + (int)count_series(set) * PANEL_HEIGHT);
    for (size_t row = set->rows.first; row < set->rows.end; row++)
        if (series_of(set, row) == row) {
            draw_series(&panel, row);
            panel.bottom += PANEL_HEIGHT;
        }
}
