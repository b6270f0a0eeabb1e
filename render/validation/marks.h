/* What the two kinds of validation chart are drawn with. Positions are in pixels. */
#ifndef WALSIM_RENDER_VALIDATION_MARKS_H
#define WALSIM_RENDER_VALIDATION_MARKS_H

#include <stdio.h>

#include "render/view.h"

/* One data set of a validation's answer. */
typedef struct {
    const walsim_table_t *sets;
    size_t set;
    const walsim_table_t *points;
    rows_range_t rows; /* its own among the points */
    bool has_intervals;
} charted_set_t;

bool is_fitted(const charted_set_t *set, size_t row);

#define GRID_COLOUR "#eceef1"
#define MEASURED_COLOUR "#c9ced6"
#define PREDICTED_COLOUR "#0b62c4"
#define FITTED_COLOUR "#555555"

enum {
    CHART_MARGIN = 12
};

/* Opens the picture, with its title and its legend in the top 50 pixels. */
void draw_heading(FILE *stream, const charted_set_t *set, int width, int height);

void draw_text(FILE *stream, double x, double y, const char *attributes, const char *text);

/* A measurement, centred on `y`. */
void draw_bar(FILE *stream, double from, double to, double y);

void draw_stroke(FILE *stream, double x1, double y1, double x2, double y2, const char *colour);

/* The model's figure. */
void draw_mark(FILE *stream, double x, double y, bool fitted);

/* A point's error as text. `anchor` is "middle" or "end". */
void draw_error(FILE *stream, double x, double y, const char *anchor, const charted_set_t *set,
                size_t row);

/* The highest TPS that a chart has to show. */
double highest_tps(const charted_set_t *set);

#endif
