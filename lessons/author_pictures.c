#include "lessons/author.h"

#include <math.h>

#include "api/goals/portable.h"
#include "base/spelling.h"
#include "render/page/line_chart.h"
#include "render/page/markup.h"
#include "render/page/page.h"

static bool draw_comparison(author_t *author, const block_t *block)
{
    spelling_t labels[MOST_RUNS];
    bar_t bars[MOST_RUNS];

    if (!attempt_rows(&author->attempt, block, labels, author->failure))
        return false;
    if (block->kind == BLOCK_WAITS) {
        walsim_table_t waits = attempt_waits(&author->attempt, block);
        const bool is_whole = table_is_whole(&waits);

        waits_draw(author->stream, &waits, labels, (size_t)block->run_count);
        table_free(&waits);
        return is_whole || fail_no_memory(author->failure);
    }
    for (int i = 0; i < block->run_count; i++) {
        const result_t *result = attempt_result(&author->attempt, block, i);
        bars[i] = (bar_t){.label = labels[i], .value = cell_of_metric(result, block->metric)};
        if (block->metric != METRIC_TPS)
            continue;
        bars[i].low = result->tps_low;
        bars[i].high = result->tps_high;
        append_text(bars[i].remark.text, sizeof bars[i].remark.text, "limit: %s",
                    cause_name(result->bottleneck));
    }
    bars_draw(author->stream, bars, (size_t)block->run_count);
    return true;
}

static bool draw_law(author_t *author, const block_t *block)
{
    const figures_t figures = attempt_figures(&author->attempt);
    spelling_t labels[MOST_RUNS];
    chart_point_t simulated[MOST_RUNS];
    chart_point_t expected[MOST_RUNS];
    chart_line_t lines[] = {{{"simulated, with its 95% interval"}, simulated, 0, false},
                            {{""}, expected, 0, false}};

    if (!attempt_rows(&author->attempt, block, labels, author->failure))
        return false;
    for (int i = 0; i < block->run_count; i++) {
        const double clients = author->attempt.scenarios[block->runs[i]].value[SETTING_CLIENTS];
        const double tps = figures_law(&figures, block->runs[i]);

        const result_t *result = attempt_result(&author->attempt, block, i);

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
                law_phrase(author->attempt.lesson->law));
    line_chart_draw(author->stream,
                    &(line_chart_t){.x_name = "clients", .lines = lines, .line_count = 2});
    return true;
}

static bool draw_holders(author_t *author, const block_t *block)
{
    bar_t bars[SHOWN_HOLDERS];
    size_t count = 0;

    if (!attempt_holders(&author->attempt, block, bars, &count, author->failure))
        return false;
    bars_draw(author->stream, bars, count);
    return true;
}

static bool draw_replay(author_t *author, const block_t *block)
{
    recording_t recording;

    if (!attempt_record(&author->attempt, block, REPLAY_EVENTS, &recording, author->failure))
        return false;
    walsim_table_t table = {0};
    table_add_row(&table);

    const bool written = put_replay(&table, &recording, author->failure) &&
                         (table_is_whole(&table) || fail_no_memory(author->failure));
    page_replay(author->stream, text_at(&table, 0, "replay"));
    table_free(&table);
    recording_free(&recording);
    return written;
}

static bool draw(author_t *author, const block_t *block)
{
    if (block->kind == BLOCK_LAW)
        return draw_law(author, block);
    if (block->kind == BLOCK_HOLDERS)
        return draw_holders(author, block);
    return block->kind == BLOCK_TIMELINE ? draw_replay(author, block)
                                         : draw_comparison(author, block);
}

bool author_picture(author_t *author, const block_t *block)
{
    markup(author->stream, "<figure>\n<figcaption>%s</figcaption>\n",
           attempt_caption(&author->attempt, block).text);
    const bool drawn = draw(author, block);
    if (block->kind == BLOCK_CHART && block->metric == METRIC_TPS)
        markup(author->stream,
               "<p class=\"aside\">A bar is the mean of several simulations, and its thin line "
               "their 95%% interval. The limit is what keeps that run from going faster.</p>\n");
    else if (block->kind == BLOCK_CHART)
        markup(author->stream,
               "<p class=\"aside\">A bar is the mean of several simulations.</p>\n");
    else if (block->kind == BLOCK_HOLDERS)
        markup(author->stream,
               "<p class=\"aside\">A bar is a share of all the time that was slept.</p>\n");
    markup(author->stream, "</figure>\n");
    return drawn;
}
