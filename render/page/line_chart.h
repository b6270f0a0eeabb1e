/* TPS against one setting: simulated lines with their intervals, and measured points. */
#ifndef WALSIM_RENDER_PAGE_LINE_CHART_H
#define WALSIM_RENDER_PAGE_LINE_CHART_H

#include <stdio.h>

#include "base/failure.h"
#include "base/table.h"

/* In pixels. */
enum {
    CHART_HEIGHT = 340,
    CHARACTER_WIDTH = 7,
    LINE_HEIGHT = 20,
};

enum {
    MOST_CHART_LINES = 24 /* that can be told apart by mark and dash, without colour */
};

typedef struct {
    double x;
    cell_t label; /* of x */
    double tps;
    double low;
    double high;
} chart_point_t;

typedef struct {
    spelling_t name;
    const chart_point_t *points; /* by rising x */
    size_t count;
    bool measured; /* its points are not joined */
    bool is_curve; /* its points only trace a formula, so they have no marks and no labels */
} chart_line_t;

/* The first line labels the x axis, which is logarithmic if the values span a wide range. */
typedef struct {
    const char *x_name;
    bool categories; /* x only counts names, so nothing lies between two points */
    bool is_linear;  /* however wide the range of x */
    const chart_line_t *lines;
    size_t line_count;
    const chart_point_t *singled_out; /* may be NULL */
    const char *remark;               /* about that point */
} line_chart_t;

/* From a row that has the columns tps, tps_low and tps_high. */
chart_point_t chart_point_at(const walsim_table_t *table, size_t row, const char *x_name);

void chart_points_sort(chart_point_t *points, size_t count);

/* Draws the chart and its legend in a page. */
void line_chart_draw(FILE *stream, const line_chart_t *chart);

/* Its parts. The plot's labels leave each other room if it is at least `least_width` wide. */
void line_chart_draw_plot(FILE *stream, const line_chart_t *chart, int least_width);

/* A sample of a line for the legend, centred on the origin. */
void line_chart_draw_key(FILE *stream, const chart_line_t *line, size_t index);

/* line_chart_file.c: writes the chart as an SVG file. */
bool line_chart_write(const line_chart_t *chart, const char *subtitle, const char *path,
                      failure_t *failure);

#endif
