#include "render/page/atlas_chart.h"

#include <math.h>
#include <string.h>

#include "base/io/output_file.h"
#include "base/words.h"
#include "render/page/markup.h"
#include "render/view.h"

#define MORE_COLOUR "#2a78d6"
#define FEWER_COLOUR "#e8862a"
#define STOCK_COLOUR "#8a8f98"

/* In pixels, but for the last. */
enum {
    MARGIN = 16,
    TOP = 64,
    LINE = 17,
    CELL_WIDTH = 212,
    CELL_HEIGHT = 64,
    GAP = 3,
    LETTER_WIDTH = 7,
    NARROWEST = 640,
    MOST_CELLS = 2000,
};

enum {
    STOCK_LOCKS = 8,
    CAPTION_SIZE = 2048,
};

bool atlas_chart_check(const walsim_answer_t *dry_run, failure_t *failure)
{
    return walsim_rows(dry_run) <= MOST_CELLS ||
           fail(failure, FAILURE_INPUT, "--chart: %zu answers are too many; the limit is %d",
                walsim_rows(dry_run), MOST_CELLS);
}

/* The varied settings from `first` up to `end`. A name speaks for itself, and a number does not. */
static phrase_t axes_label(const walsim_answer_t *answer, size_t row, int first, int end)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    phrase_t label = {""};

    for (int i = first; i < end; i++) {
        const word_t name = words_at(summary_text(answer, "varied"), i);
        const spelling_t value = spell_at(verdict, row, name.text);
        const bool is_name = walsim_cell(verdict, row, name.text).kind == WALSIM_CELL_TEXT &&
                             value.text[strspn(value.text, DIGITS)] != '\0';

        append_text(label.text, sizeof label.text, "%s%s%s%s", i > first ? ", " : "",
                    is_name ? "" : name.text, is_name ? "" : "=", value.text);
    }
    return label;
}

static void draw_cell(FILE *stream, const walsim_answer_t *answer, size_t row, int x, int y)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    const walsim_table_t *candidates = walsim_table(answer, "candidates");
    const size_t chosen = first_with(candidates, rows_of(candidates, row), "recommended");
    const double locks = walsim_number(candidates, chosen, "locks");
    const double doublings = log2(locks / STOCK_LOCKS);
    const char *changed = doublings > 0 ? MORE_COLOUR : FEWER_COLOUR;
    const char *gain = text_at(verdict, row, "decisive_gain");

    markup(stream,
           "<g><title>%s</title>\n<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" "
           "fill=\"%s\" fill-opacity=\"%.2f\"/>\n",
           text_at(verdict, row, "advice"), x, y, CELL_WIDTH - GAP, CELL_HEIGHT - GAP,
           doublings == 0 ? STOCK_COLOUR : changed, fmin(0.6, 0.12 + 0.11 * fabs(doublings)));
    x += MARGIN / 2;
    markup(stream,
           "<text x=\"%d\" y=\"%d\" font-size=\"15\" font-weight=\"bold\">%d lock%s</text>\n"
           "<text x=\"%d\" y=\"%d\">%s</text>\n<text x=\"%d\" y=\"%d\">limit: %s</text>\n",
           x, y + LINE + 2, (int)locks, plural(locks), x, y + 2 * LINE + 2, gain, x,
           y + 3 * LINE + 1, text_at(candidates, chosen, "bottleneck"));
    if (*gain != '\0')
        markup(stream, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s sure</text>\n",
               x + CELL_WIDTH - GAP - MARGIN, y + LINE + 2,
               spell_at(verdict, row, "confidence").text);
    markup(stream, "</g>\n");
}

/* Returns the number of lines. Without a stream, it only counts them. */
static int draw_caption(FILE *stream, const char *text, int width, int y)
{
    int lines = 0;

    for (; *text != '\0'; lines++) {
        const size_t length = first_line_length(text, (size_t)(width / LETTER_WIDTH));
        char line[CAPTION_SIZE];

        snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (stream != NULL)
            markup(stream, "<text x=\"%d\" y=\"%d\">%s</text>\n", MARGIN, y + (lines + 1) * LINE,
                   line);
        text += length + strspn(text + length, " ");
    }
    return lines;
}

static void draw_grid(FILE *stream, const walsim_answer_t *answer, size_t columns, int left)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    const char *varied = summary_text(answer, "varied");
    const int last = words_count(varied) - 1;

    for (size_t i = 0; i < walsim_rows(verdict); i++) {
        const int x = left + (int)(i % columns) * CELL_WIDTH;
        const int y = TOP + (int)(i / columns) * CELL_HEIGHT;

        if (i < columns)
            markup(stream, "<text x=\"%d\" y=\"%d\" font-weight=\"bold\">%s</text>\n",
                   x + MARGIN / 2, TOP - MARGIN / 2, axes_label(answer, i, last, last + 1).text);
        if (i % columns == 0)
            markup(stream, "<text x=\"%d\" y=\"%d\" font-weight=\"bold\">%s</text>\n", MARGIN,
                   y + LINE + 2, axes_label(answer, i, 0, last).text);
        if (i % columns == 0 && last > 0 && words_find(varied, "machine") == 0)
            markup(stream, "<text x=\"%d\" y=\"%d\">%s</text>\n", MARGIN, y + 2 * LINE + 2,
                   text_at(verdict, i, "machine_shape"));
        draw_cell(stream, answer, i, x, y);
    }
}

bool atlas_chart_write(const walsim_answer_t *answer, const char *path, failure_t *failure)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    const int last = words_count(summary_text(answer, "varied")) - 1;
    const size_t columns =
        (size_t)walsim_number(walsim_table(answer, "summary"), 0, "last_varied_values");
    const char *shared = summary_text(answer, "scenario");
    char caption[CAPTION_SIZE] = "";
    size_t letters = 0;
    output_file_t file;

    append_text(
        caption, sizeof caption,
        "Simulated by walsim, not measured%s%s. Each cell has the advised count, its gain over the "
        "stock 8 locks, and the range in which a real server's gain should lie nine times in ten. "
        "The gain is that with the likeliest costs, unless it is marked as the mean over all that "
        "is unknown. Where 8 locks stay, the range is that of the most promising other count. The "
        "limit is the bottleneck with the advised count.",
        *shared != '\0' ? ": " : "", shared);
    for (size_t row = 0; last > 0 && row < walsim_rows(verdict); row++)
        letters = (size_t)fmax(
            fmax((double)letters, (double)strlen(text_at(verdict, row, "machine_shape"))),
            1.2 * (double)strlen(axes_label(answer, row, 0, last).text));

    const int left = MARGIN + (int)letters * LETTER_WIDTH;
    const int width = (int)fmax(NARROWEST, left + (int)columns * CELL_WIDTH + MARGIN);
    const int bottom = TOP + (int)(walsim_rows(verdict) / columns) * CELL_HEIGHT;
    const int height = bottom + (draw_caption(NULL, caption, width, 0) + 1) * LINE;

    if (!output_file_open(&file, path, failure))
        return false;
    markup(file.stream,
           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
           "%d\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#1c1f24\">\n"
           "<title>The best number of WAL insertion locks</title>\n"
           "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
           "<text x=\"%d\" y=\"28\" font-size=\"17\" font-weight=\"bold\">The best number of WAL "
           "insertion locks</text>\n",
           width, height, width, height, MARGIN);
    draw_grid(file.stream, answer, columns, left);
    draw_caption(file.stream, caption, width, bottom);
    markup(file.stream, "</svg>\n");
    return output_file_commit(&file, failure);
}
