#include "lessons/html.h"

#include <math.h>

#include "api/goals/portable.h"
#include "base/spelling.h"
#include "render/page/line_chart.h"
#include "render/page/markup.h"
#include "render/page/page.h"

#define CEILING_WITHIN 3.0 /* times the highest point; a higher one would flatten the rest */

enum {
    CURVE_POINTS = 33
};

bar_t bar_of_result(spelling_t label, const result_t *result, metric_t metric)
{
    bar_t bar = {.label = label, .value = cell_of_metric(result, metric)};

    if (metric == METRIC_TPS) {
        bar.low = result->tps_low;
        bar.high = result->tps_high;
        append_text(bar.remark.text, sizeof bar.remark.text, "limit: %s",
                    cause_phrase(result->bottleneck));
    }
    return bar;
}

static bool draw_comparison(lesson_writer_t *writer, const block_t *block)
{
    spelling_t labels[MOST_RUNS];
    bar_t bars[MOST_RUNS];

    if (!attempt_rows(&writer->attempt, block, labels, writer->failure))
        return false;
    if (block->kind == BLOCK_WAITS) {
        walsim_table_t waits = attempt_waits(&writer->attempt, block);
        const bool is_whole = table_is_whole(&waits);

        waits_draw(writer->stream, &waits, labels, (size_t)block->run_count);
        table_free(&waits);
        return is_whole || fail_no_memory(writer->failure);
    }
    for (int i = 0; i < block->run_count; i++)
        bars[i] =
            bar_of_result(labels[i], attempt_result(&writer->attempt, block, i), block->metric);
    bars_draw(writer->stream, bars, (size_t)block->run_count, NAN);
    return true;
}

/* The law over the range of the simulated points, and Amdahl's ceiling. Returns how many lines. */
static size_t trace_law(const figures_t *figures, chart_line_t lines[3], chart_point_t *points)
{
    const law_t law = figures->lesson->law;
    const chart_point_t *first = lines[0].points;
    const chart_point_t *last = first + lines[0].count - 1;
    law_point_t through[LAW_COUNT];
    double highest = 0;

    figures_law_points(figures, through);
    lines[1] = (chart_line_t){.points = points + 2, .is_curve = true};
    append_text(lines[1].name.text, sizeof lines[1].name.text, "%s", law_phrase(law));
    for (int i = 0; i < CURVE_POINTS; i++) {
        const double clients = first->x + (last->x - first->x) * i / (CURVE_POINTS - 1);
        const double tps = law_tps(law, through, clients);

        highest = fmax(highest, tps);
        if (!isnan(tps))
            points[2 + lines[1].count++] = (chart_point_t){.x = clients, .tps = tps};
    }

    const double ceiling = law == LAW_AMDAHL ? law_ceiling(through) : INFINITY;
    if (!(ceiling < CEILING_WITHIN * highest))
        return 2;
    points[0] = (chart_point_t){.x = first->x, .tps = ceiling};
    points[1] = (chart_point_t){.x = last->x, .tps = ceiling};
    lines[2] = (chart_line_t){{"the ceiling that the law approaches"}, points, 2, .is_curve = true};
    return 3;
}

/* The axis is linear, because the laws are known by their shapes on such an axis. */
static bool draw_law(lesson_writer_t *writer, const block_t *block)
{
    const figures_t figures = attempt_figures(&writer->attempt);
    spelling_t labels[MOST_RUNS];
    chart_point_t simulated[MOST_RUNS];
    chart_point_t traced[2 + CURVE_POINTS];
    chart_line_t lines[3] = {
        {{"simulated, with its 95% interval"}, simulated, .count = (size_t)block->run_count}};

    if (!attempt_rows(&writer->attempt, block, labels, writer->failure))
        return false;
    for (int i = 0; i < block->run_count; i++) {
        const double clients = writer->attempt.scenarios[block->runs[i]].value[SETTING_CLIENTS];
        const result_t *result = attempt_result(&writer->attempt, block, i);

        simulated[i] = (chart_point_t){clients, cell_exact(clients), result->metric[METRIC_TPS],
                                       result->tps_low, result->tps_high};
    }
    chart_points_sort(simulated, lines[0].count);

    const size_t count = trace_law(&figures, lines, traced);
    line_chart_draw(writer->stream, &(line_chart_t){.x_name = "clients",
                                                    .is_linear = true,
                                                    .lines = lines,
                                                    .line_count = count});
    return true;
}

static bool draw_holders(lesson_writer_t *writer, const block_t *block)
{
    bar_t bars[SHOWN_HOLDERS];
    size_t count = 0;

    if (!attempt_holders(&writer->attempt, block, bars, &count, writer->failure))
        return false;
    bars_draw(writer->stream, bars, count, NAN);
    return true;
}

static bool draw_replay(lesson_writer_t *writer, const block_t *block)
{
    recording_t recording;

    if (!attempt_record(&writer->attempt, block, REPLAY_EVENTS, &recording, writer->failure))
        return false;
    walsim_table_t table = {0};
    table_add_row(&table);

    const bool written = put_replay(&table, &recording, writer->failure) &&
                         (table_is_whole(&table) || fail_no_memory(writer->failure));
    page_replay(writer->stream, text_at(&table, 0, "replay"));
    table_free(&table);
    recording_free(&recording);
    return written;
}

static bool draw(lesson_writer_t *writer, const block_t *block)
{
    if (block->kind == BLOCK_LAW)
        return draw_law(writer, block);
    if (block->kind == BLOCK_HOLDERS)
        return draw_holders(writer, block);
    return block->kind == BLOCK_TIMELINE ? draw_replay(writer, block)
                                         : draw_comparison(writer, block);
}

void write_chart_note(FILE *stream, metric_t metric)
{
    if (metric == METRIC_TPS)
        markup(stream,
               "<p class=\"aside\">A bar is the mean of several simulations, and its thin "
               "line is their 95%% interval. The limit is the bottleneck of that run.</p>\n");
    else
        markup(stream, "<p class=\"aside\">%s. A bar is the mean of several simulations.</p>\n",
               metric_meaning(metric));
}

bool write_picture_html(lesson_writer_t *writer, const block_t *block)
{
    markup(writer->stream, "<figure>\n<figcaption>%s</figcaption>\n",
           attempt_caption(&writer->attempt, block).text);
    const bool drawn = draw(writer, block);
    if (block->kind == BLOCK_CHART)
        write_chart_note(writer->stream, block->metric);
    else if (block->kind == BLOCK_HOLDERS)
        markup(writer->stream,
               "<p class=\"aside\">A bar is a share of all the time that was slept.</p>\n");
    markup(writer->stream, "</figure>\n");
    return drawn;
}
