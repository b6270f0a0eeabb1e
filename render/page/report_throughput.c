/* The report's chart of TPS against locks, with its figures. */
#include <math.h>
#include <stdlib.h>

#include "render/page/line_chart.h"
#include "render/page/markup.h"
#include "render/page/page.h"
#include "render/page/report.h"
#include "render/view.h"

static bool write_figures(FILE *stream, const walsim_answer_t *report, failure_t *failure)
{
    static const shown_t details[] = {{"gain_expected", "expected gain"},
                                      {"chance", "chance of being worth a rebuild"},
                                      {"main_wait", "main wait"},
                                      {"bottleneck", "bottleneck"},
                                      {0}};
    const walsim_table_t *candidates = walsim_table(report, "candidates");
    const walsim_table_t *measured = walsim_table(report, "measured");
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(candidates); row++) {
        table_add_row(&view);
        view_put(&view, candidates, row,
                 (shown_t[]){{"locks", "locks"}, {"tps", "TPS"}, {"gain", "gain over 8"}, {0}});
        view_put_range(&view, RANGE_HEADING, candidates, row, "gain");
        view_put(&view, candidates, row, details);
    }
    markup(stream, "<details><summary>The figures</summary>\n");
    if (!page_table(stream, &view, failure))
        return false;
    for (size_t row = 0; row < walsim_rows(measured); row++) {
        table_add_row(&view);
        view_put(&view, measured, row,
                 (shown_t[]){{"locks", "locks"}, {"tps", "measured TPS"}, {0}});
    }

    const bool written = page_table(stream, &view, failure);
    markup(stream, "</details>\n");
    return written;
}

static void write_largest_miss(FILE *stream, const chart_line_t *measured,
                               const chart_line_t *simulated)
{
    const chart_point_t *worst = NULL;
    double miss = 0;

    for (size_t i = 0; i < measured->count; i++) {
        for (size_t j = 0; j < simulated->count; j++) {
            const double error = simulated->points[j].tps / measured->points[i].tps - 1;
            if (simulated->points[j].x == measured->points[i].x && fabs(error) >= fabs(miss)) {
                worst = &measured->points[i];
                miss = error;
            }
        }
    }
    if (worst != NULL)
        markup(stream, " The simulation's largest miss is %s, at %d lock%s.",
               cell_for_people(cell_gain(miss)).text, (int)worst->x, plural(worst->x));
}

/* A candidate's whisker is the range of its gain, as TPS. */
static chart_point_t candidate_point(const walsim_answer_t *report, size_t row)
{
    const walsim_table_t *candidates = walsim_table(report, "candidates");
    const double stock = walsim_number(walsim_table(report, "verdict"), 0, "tps_stock");
    chart_point_t point = chart_point_at(candidates, row, "locks");

    point.low = stock * (1 + walsim_number(candidates, row, "gain_low"));
    point.high = stock * (1 + walsim_number(candidates, row, "gain_high"));
    return point;
}

static void write_figure(FILE *stream, const walsim_answer_t *report, const chart_line_t lines[2])
{
    const walsim_table_t *candidates = walsim_table(report, "candidates");
    const line_chart_t chart = {
        .x_name = "locks",
        .lines = lines,
        .line_count = lines[1].count > 0 ? 2 : 1,
        .singled_out =
            &lines[0].points[first_with(candidates, all_rows(candidates), "recommended")],
        .remark = *summary_text(report, "conflict") != '\0' ? "present" : "recommended"};

    markup(stream, "<figure>\n");
    line_chart_draw(stream, &chart);
    markup(stream, "<figcaption>Against the stock 8 locks, a real server should fall within the "
                   "whiskers nine times in ten. A change is recommended only if it is expected to "
                   "gain enough for a rebuild.");
    if (lines[1].count > 0)
        markup(stream,
               " Measured points are medians from <code>%s</code>. If the costs were fitted to "
               "those runs, agreement is a fit and not a prediction.",
               text_at(walsim_table(report, "measured"), 0, "source"));
    write_largest_miss(stream, &lines[1], &lines[0]);
    markup(stream, "</figcaption>\n</figure>\n");
}

bool report_write_throughput(FILE *stream, const walsim_answer_t *report, failure_t *failure)
{
    const walsim_table_t *measured = walsim_table(report, "measured");
    const size_t simulated = walsim_rows(walsim_table(report, "candidates"));
    chart_point_t *points = calloc(simulated + walsim_rows(measured), sizeof *points);

    if (points == NULL)
        return fail_no_memory(failure);
    for (size_t row = 0; row < simulated; row++)
        points[row] = candidate_point(report, row);
    for (size_t row = 0; row < walsim_rows(measured); row++)
        points[simulated + row] = chart_point_at(measured, row, "locks");
    chart_points_sort(points + simulated, walsim_rows(measured));

    markup(stream, "<section id=\"throughput\">\n<h2>Throughput against locks</h2>\n");
    write_figure(stream, report,
                 (chart_line_t[]){
                     {{"simulated, with the range of its gain"}, points, .count = simulated},
                     {{"measured"}, points + simulated, walsim_rows(measured), .measured = true}});
    free(points);

    const bool written = write_figures(stream, report, failure);
    markup(stream, "</section>\n");
    return written;
}
