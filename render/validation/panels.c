#include "render/validation/panels.h"

#include <math.h>

#include "render/page/axis.h"
#include "render/prose.h"
#include "render/validation/marks.h"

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
    const validation_t *validation;
    axis_t tps;
    double fewest_clients;
    double most_clients;
    int bottom; /* of the plot at hand */
} panel_t;

static double clients_of(const point_t *point)
{
    return point->scenario.value[SETTING_CLIENTS];
}

static bool same_series(const point_t *a, const point_t *b)
{
    return scenario_equal(&a->scenario, &b->scenario, setting_is_load);
}

static bool starts_series(const points_t *points, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (same_series(&points->points[i], &points->points[index]))
            return false;
    return true;
}

static size_t count_series(const points_t *points)
{
    size_t count = 0;

    for (size_t i = 0; i < points->count; i++)
        count += starts_series(points, i);
    return count;
}

bool panels_suit(const points_t *points)
{
    return points->split_by_role && points_vary(points, SETTING_CLIENTS) &&
           2 * count_series(points) <= points->count;
}

static double x_of(const panel_t *panel, const point_t *point)
{
    return LEFT + INSET +
           (PLOT_WIDTH - 2 * INSET) * log(clients_of(point) / panel->fewest_clients) /
               log(panel->most_clients / panel->fewest_clients);
}

static double y_of(const panel_t *panel, double tps)
{
    return panel->bottom - PLOT_HEIGHT * axis_share(panel->tps, tps);
}

static void draw_frame(const panel_t *panel, const scenario_t *scenario)
{
    char name[256] = "TPS";

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (!setting_is_load(id) && points_vary(panel->validation->points, id))
            append_text(name, sizeof name, ", %s=%s", setting(id)->name,
                        cell_for_people(cell_setting(scenario, id)).text);
    draw_text(panel->stream, CHART_MARGIN, panel->bottom - PLOT_HEIGHT - 26, "", name);
    for (int i = 0; i <= panel->tps.last; i++) {
        double y = y_of(panel, i * panel->tps.step);

        draw_stroke(panel->stream, LEFT, y, LEFT + PLOT_WIDTH, y, GRID_COLOUR);
        draw_text(panel->stream, LEFT - 6, y + 4, "text-anchor=\"end\"",
                  spell_briefly(i * panel->tps.step).text);
    }
    draw_text(panel->stream, LEFT + PLOT_WIDTH / 2.0, panel->bottom + 32, "text-anchor=\"middle\"",
              "clients");
}

/* The point of the same series with the next higher number of clients, or NULL. */
static const point_t *next_in_series(const points_t *points, const point_t *point)
{
    const point_t *next = NULL;

    for (const point_t *other = points->points; other < points->points + points->count; other++)
        if (clients_of(other) > clients_of(point) && same_series(other, point) &&
            (next == NULL || clients_of(other) < clients_of(next)))
            next = other;
    return next;
}

static void draw_measurement(const panel_t *panel, const point_t *point)
{
    const point_t *next = next_in_series(panel->validation->points, point);
    double x = x_of(panel, point);
    double y = y_of(panel, point->measured[METRIC_TPS]);

    if (next != NULL)
        draw_stroke(panel->stream, x, y, x_of(panel, next), y_of(panel, next->measured[METRIC_TPS]),
                    MEASURED_COLOUR);
    draw_bar(panel->stream, x - 6, x + 6, y);
    draw_text(panel->stream, x, panel->bottom + 18, "text-anchor=\"middle\"",
              cell_for_people(cell_exact(clients_of(point))).text);
}

static void draw_outcome(const panel_t *panel, const outcome_t *outcome)
{
    const result_t *result = &outcome->result;
    double x = x_of(panel, outcome->point);

    if (!outcome->fitted && !panel->validation->errors_only)
        draw_stroke(panel->stream, x, y_of(panel, result->tps_low), x,
                    y_of(panel, result->tps_high), PREDICTED_COLOUR);
    draw_mark(panel->stream, x, y_of(panel, result->metric[METRIC_TPS]), outcome->fitted);
    draw_error(panel->stream, x, panel->bottom - PLOT_HEIGHT - 9, "middle", outcome);
}

static void draw_series(const panel_t *panel, const point_t *first)
{
    const points_t *points = panel->validation->points;

    draw_frame(panel, &first->scenario);
    for (size_t i = 0; i < points->count; i++)
        if (same_series(&points->points[i], first))
            draw_measurement(panel, &points->points[i]);
    for (size_t i = 0; i < points->count; i++)
        if (same_series(&points->points[i], first))
            draw_outcome(panel, &panel->validation->outcomes[i]);
}

void panels_draw(FILE *stream, const validation_t *validation, const char *title)
{
    const points_t *points = validation->points;
    panel_t panel = {.stream = stream,
                     .validation = validation,
                     .tps = axis_covering(0, highest_tps(validation)),
                     .fewest_clients = INFINITY,
                     .bottom = TOP + ABOVE_PLOT + PLOT_HEIGHT};

    for (size_t i = 0; i < points->count; i++) {
        panel.fewest_clients = fmin(panel.fewest_clients, clients_of(&points->points[i]));
        panel.most_clients = fmax(panel.most_clients, clients_of(&points->points[i]));
    }
    draw_heading(stream, validation, title, WIDTH, TOP + (int)count_series(points) * PANEL_HEIGHT);
    for (size_t i = 0; i < points->count; i++)
        if (starts_series(points, i)) {
            draw_series(&panel, &points->points[i]);
            panel.bottom += PANEL_HEIGHT;
        }
}
