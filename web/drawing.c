/* The charts and the commands of the site, made by the code that makes the report's. */
#include <stdlib.h>

#include "base/capture.h"
#include "base/spelling.h"
#include "base/wasm.h"
#include "render/page/bars.h"
#include "render/page/command_line.h"
#include "render/page/line_chart.h"

/* The page's points: those of its present answer, and those of the one that it has pinned. */
enum {
    LINES = 2,
    MOST_POINTS = 64,
};

typedef struct {
    chart_point_t points[LINES][MOST_POINTS];
    size_t counts[LINES];
    const chart_point_t *advised;
} curve_t;

/* The caller frees it. NULL without memory. */
EXPORTED("web_curve") curve_t *web_curve(void)
{
    return calloc(1, sizeof(curve_t));
}

/* Points come by rising count. `low` and `high` may be NAN. */
EXPORTED("web_curve_add")
void web_curve_add(curve_t *curve, bool is_pinned, double locks, double tps, double low,
                   double high, bool is_advised)
{
    if (curve->counts[is_pinned] == MOST_POINTS)
        return;

    chart_point_t *point = &curve->points[is_pinned][curve->counts[is_pinned]++];
    *point = (chart_point_t){locks, cell_exact(locks), tps, low, high};
    if (is_advised && !is_pinned)
        curve->advised = point;
}

/* The chart as HTML, which the caller frees. NULL without memory. */
EXPORTED("web_curve_draw") char *web_curve_draw(const curve_t *curve)
{
    chart_line_t lines[LINES] = {
        {{"simulated so far"}, curve->points[0], .count = curve->counts[0]},
        {{"pinned"}, curve->points[1], .count = curve->counts[1]}};
    failure_t ignored;
    capture_t capture;

    if (curve->advised != NULL)
        lines[0].name = (spelling_t){"simulated, with the 90% range of its gain over the stock 8"};
    if (!capture_open(&capture, &ignored))
        return NULL;
    line_chart_draw(capture.stream, &(line_chart_t){.x_name = "locks",
                                                    .lines = lines,
                                                    .line_count = curve->counts[1] > 0 ? 2 : 1,
                                                    .singled_out = curve->advised,
                                                    .remark = "advised"});
    return capture_close(&capture, &ignored);
}

/* A student's tries. */
typedef struct {
    bar_t bars[MOST_POINTS];
    size_t count;
} tries_t;

/* The caller frees it. NULL without memory. */
EXPORTED("web_bars") tries_t *web_bars(void)
{
    return calloc(1, sizeof(tries_t));
}

/* `low` and `high` may be NAN. */
EXPORTED("web_bars_add")
void web_bars_add(tries_t *tries, const char *label, const char *remark, bool is_share,
                  double value, double low, double high, bool stands_out)
{
    if (tries->count == MOST_POINTS)
        return;

    bar_t *bar = &tries->bars[tries->count++];
    *bar = (bar_t){.value = is_share ? cell_share(value) : cell_number(value),
                   .low = low,
                   .high = high,
                   .stands_out = stands_out};
    append_text(bar->label.text, sizeof bar->label.text, "%s", label);
    append_text(bar->remark.text, sizeof bar->remark.text, "%s", remark);
}

/* The chart as HTML, which the caller frees. NULL without memory. */
EXPORTED("web_bars_draw") char *web_bars_draw(const tries_t *tries, double target)
{
    failure_t ignored;
    capture_t capture;

    if (!capture_open(&capture, &ignored))
        return NULL;
    bars_draw(capture.stream, tries->bars, tries->count, target);
    return capture_close(&capture, &ignored);
}

/* A setting as words of a command line, with a space before them. The caller frees them. */
EXPORTED("web_option_words") char *web_option_words(const char *name, const char *value)
{
    return command_words((const char *[]){dashed(name).text, value}, 2);
}

/* The caller frees it. */
EXPORTED("web_here_document") char *web_here_document(const char *text)
{
    return here_document(text);
}
