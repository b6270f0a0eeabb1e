#include "lessons/html.h"

#include <math.h>

#include "api/goals/portable.h"
#include "base/spelling.h"
#include "render/page/line_chart.h"
#include "render/page/markup.h"
#include "render/page/page.h"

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
    for (int i = 0; i < block->run_count; i++) {
        const result_t *result = attempt_result(&writer->attempt, block, i);
        bars[i] = (bar_t){.label = labels[i], .value = cell_of_metric(result, block->metric)};
        if (block->metric != METRIC_TPS)
            continue;
        bars[i].low = result->tps_low;
        bars[i].high = result->tps_high;
        append_text(bars[i].remark.text, sizeof bars[i].remark.text, "limit: %s",
                    cause_name(result->bottleneck));
    }
    bars_draw(writer->stream, bars, (size_t)block->run_count);
    return true;
}

static bool draw_law(lesson_writer_t *writer, const block_t *block)
{
    const figures_t figures = attempt_figures(&writer->attempt);
    spelling_t labels[MOST_RUNS];
    chart_point_t simulated[MOST_RUNS];
    chart_point_t expected[MOST_RUNS];
    chart_line_t lines[] = {{{"simulated, with its 95% interval"}, simulated, 0, false},
                            {{""}, expected, 0, false}};

    if (!attempt_rows(&writer->attempt, block, labels, writer->failure))
        return false;
    for (int i = 0; i < block->run_count; i++) {
        const double clients = writer->attempt.scenarios[block->runs[i]].value[SETTING_CLIENTS];
        const double tps = figures_law(&figures, block->runs[i]);

        const result_t *result = attempt_result(&writer->attempt, block, i);

        simulated[lines[0].count++] =
            (chart_point_t){clients, cell_exact(clients), result->metric[METRIC_TPS],
                            result->tps_low, result->tps_high};
        if (!isnan(tps))
            expected[lines[1].count++] =
                (chart_point_t){clients, cell_exact(clients), tps, tps, tps};
    }
    chart_points_sort(simulated, lines[0].count);
    chart_points_sort(expected, lines[1].count);
    append_text(lines[1].name.text, sizeof lines[1].name.text, "%s",
                law_phrase(writer->attempt.lesson->law));
    line_chart_draw(writer->stream,
                    &(line_chart_t){.x_name = "clients", .lines = lines, .line_count = 2});
    return true;
}

static bool draw_holders(lesson_writer_t *writer, const block_t *block)
{
    bar_t bars[SHOWN_HOLDERS];
    size_t count = 0;

    if (!attempt_holders(&writer->attempt, block, bars, &count, writer->failure))
        return false;
    bars_draw(writer->stream, bars, count);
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

bool write_picture_html(lesson_writer_t *writer, const block_t *block)
{
    markup(writer->stream, "<figure>\n<figcaption>%s</figcaption>\n",
           attempt_caption(&writer->attempt, block).text);
    const bool drawn = draw(writer, block);
    if (block->kind == BLOCK_CHART && block->metric == METRIC_TPS)
        markup(writer->stream,
               "<p class=\"aside\">A bar is the mean of several simulations, and its thin line "
               "their 95%% interval. The limit is what keeps that run from going faster.</p>\n");
    else if (block->kind == BLOCK_CHART)
        markup(writer->stream,
               "<p class=\"aside\">A bar is the mean of several simulations.</p>\n");
    else if (block->kind == BLOCK_HOLDERS)
        markup(writer->stream,
               "<p class=\"aside\">A bar is a share of all the time that was slept.</p>\n");
    markup(writer->stream, "</figure>\n");
    return drawn;
}
