#include "render/page/sweep_chart.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "base/words.h"
#include "render/page/line_chart.h"
#include "render/view.h"

enum {
    SUBTITLE_SIZE = 1024
};

static size_t line_length(const walsim_answer_t *answer)
{
    return (size_t)walsim_number(walsim_table(answer, "summary"), 0, "last_varied_values");
}

bool sweep_chart_check(const walsim_answer_t *dry_run, failure_t *failure)
{
    const size_t lines = walsim_rows(dry_run) / line_length(dry_run);

    return lines <= MOST_CHART_LINES ||
           fail(failure, FAILURE_INPUT,
                "--chart: %zu lines are too many to tell apart, and the limit is %d; put the "
                "--vary with the most values last",
                lines, MOST_CHART_LINES);
}

/* Whether the values are names, such as "on" or a machine's, and lie on no scale. */
static bool has_categories(const walsim_answer_t *answer, const char *column)
{
    for (size_t row = 0; row < line_length(answer); row++)
        if (isnan(walsim_number(answer, row, column)) ||
            isalpha((unsigned char)*text_at(answer, row, column)))
            return true;
    return false;
}

static spelling_t name_line(const walsim_answer_t *answer, size_t row)
{
    const char *varied = summary_text(answer, "varied");
    spelling_t name = {0};

    for (int i = 0; i + 1 < words_count(varied); i++)
        append_text(name.text, sizeof name.text, "%s%s=%s", i > 0 ? ", " : "",
                    words_at(varied, i).text, spell_at(answer, row, words_at(varied, i).text).text);
    return *name.text != '\0' ? name : (spelling_t){"simulated"};
}

bool sweep_chart_write(const walsim_answer_t *answer, const char *path, failure_t *failure)
{
    const char *varied = summary_text(answer, "varied");
    const char *shared = summary_text(answer, "scenario");
    const word_t x_name = words_at(varied, words_count(varied) - 1);
    const size_t length = line_length(answer);
    chart_line_t lines[MOST_CHART_LINES];
    const line_chart_t chart = {.x_name = x_name.text,
                                .categories = has_categories(answer, x_name.text),
                                .lines = lines,
                                .line_count = walsim_rows(answer) / length};
    chart_point_t *points = calloc(walsim_rows(answer), sizeof *points);
    char subtitle[SUBTITLE_SIZE] = "";

    if (points == NULL)
        return fail_no_memory(failure);
    for (size_t row = 0; row < walsim_rows(answer); row++) {
        points[row] = chart_point_at(answer, row, x_name.text);
        points[row].x = chart.categories ? (double)(row % length) : points[row].x;
    }
    for (size_t i = 0; i < chart.line_count; i++) {
        chart_points_sort(points + i * length, length);
        lines[i] = (chart_line_t){name_line(answer, i * length), points + i * length, length, false,
                                  false};
    }
    append_text(subtitle, sizeof subtitle, "%s%sSimulated by walsim, with 95%% intervals.", shared,
                *shared != '\0' ? ". " : "");

    const bool written = line_chart_write(&chart, subtitle, path, failure);
    free(points);
    return written;
}
