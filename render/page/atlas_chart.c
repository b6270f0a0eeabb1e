#include "render/page/atlas_chart.h"

#include <math.h>
#include <string.h>

#include "api/columns.h"
#include "base/io/output_file.h"
#include "render/page/markup.h"
#include "render/prose.h"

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

bool atlas_chart_check(const question_t *question, failure_t *failure)
{
    if (question_is_across(question) || question->axis_count == 0)
        return fail(failure, FAILURE_INPUT,
                    "--chart draws one answer for each value, so it needs --vary, and goes with no "
                    "--across, --suite or --rule");
    if (question_count(question) > MOST_CELLS)
        return fail(failure, FAILURE_INPUT, "--chart: %zu answers are too many; the limit is %d",
                    question_count(question), MOST_CELLS);
    return true;
}

/* A name speaks for itself, and a number needs its setting's. */
static void say_setting(phrase_t *label, const scenario_t *scenario, setting_id_t id)
{
    const spelling_t value = cell_for_people(cell_setting(scenario, id));
    const bool is_name =
        setting(id)->type == TYPE_NAME && value.text[strspn(value.text, "0123456789")] != '\0';

    SAY(*label, "%s%s%s%s", *label->text != '\0' ? ", " : "", is_name ? "" : setting(id)->name,
        is_name ? "" : "=", value.text);
}

/* The settings of the axes from `first` up to `end`. */
static phrase_t axes_label(const question_t *question, const scenario_t *scenario, size_t first,
                           size_t end)
{
    phrase_t label = {""};

    for (size_t i = first; i < end; i++)
        say_setting(&label, scenario, question->axes[i].id);
    return label;
}

static phrase_t shape_label(const scenario_t *scenario)
{
    const int sockets = scenario_int(scenario, SETTING_SOCKETS);
    const int groups = sockets * scenario_int(scenario, SETTING_L3_PER_SOCKET);
    phrase_t label = {""};

    SAY(label, "%d threads, %s, %d L3", scenario_cpus(scenario),
        count_phrase(sockets, "socket").text, groups);
    return label;
}

static void draw_cell(FILE *stream, const recommendation_t *recommendation, int x, int y)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const candidate_t *decisive = decisive_candidate(recommendation);
    const double doublings = log2((double)chosen->locks / STOCK_LOCKS);
    const char *changed = doublings > 0 ? MORE_COLOUR : FEWER_COLOUR;
    phrase_t gain = {""};

    if (decisive != NULL && !isnan(chosen->gain.value)) {
        if (chosen->is_present)
            SAY(gain, "%d would give %s", decisive->locks, gain_range_phrase(decisive->gain).text);
        else if (gain_pays_only_on_average(chosen->gain))
            SAY(gain, "mean %s (%s)", cell_for_people(cell_gain(chosen->gain.expected)).text,
                gain_range_phrase(chosen->gain).text);
        else
            SAY(gain, "%s (%s)", cell_for_people(cell_gain(chosen->gain.value)).text,
                gain_range_phrase(chosen->gain).text);
    }
    markup(stream,
           "<g><title>%s</title>\n<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" "
           "fill=\"%s\" fill-opacity=\"%.2f\"/>\n",
           advice_passage(recommendation).text, x, y, CELL_WIDTH - GAP, CELL_HEIGHT - GAP,
           doublings == 0 ? STOCK_COLOUR : changed, fmin(0.6, 0.12 + 0.11 * fabs(doublings)));
    x += MARGIN / 2;
    markup(stream,
           "<text x=\"%d\" y=\"%d\" font-size=\"15\" font-weight=\"bold\">%s</text>\n"
           "<text x=\"%d\" y=\"%d\">%s</text>\n<text x=\"%d\" y=\"%d\">limit: %s</text>\n",
           x, y + LINE + 2, count_phrase(chosen->locks, "lock").text, x, y + 2 * LINE + 2,
           gain.text, x, y + 3 * LINE + 1, cause_name(chosen->result.bottleneck));
    if (*gain.text != '\0')
        markup(stream, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%.0f%% sure</text>\n",
               x + CELL_WIDTH - GAP - MARGIN, y + LINE + 2,
               chance_percent(recommendation_confidence(recommendation)));
    markup(stream, "</g>\n");
}

/* What the cells share, and how to read them. */
static passage_t caption(const answer_t *answer)
{
    const setting_list_t differing = differing_settings(answer->scenarios, answer->count);
    phrase_t shared = {""};
    passage_t passage = {""};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(answer->scenarios, id) && !setting_list_has(&differing, id) &&
            id != SETTING_LOCKS)
            say_setting(&shared, answer->scenarios, id);
    SAY(passage,
        "Simulated by walsim, not measured%s%s. A gain is over the stock %d locks, with the range "
        "that should hold a real server nine times in ten. It is that with the likeliest costs or, "
        "if those give little, the mean over all that is unknown. Where %d stay, the most "
        "promising other count is shown. The limit is that with the advised count.",
        *shared.text != '\0' ? ": " : "", shared.text, STOCK_LOCKS, STOCK_LOCKS);
    return passage;
}

/* Returns the number of lines. Without a stream, it only counts them. */
static int draw_caption(FILE *stream, const char *text, int width, int y)
{
    int lines = 0;

    for (; *text != '\0'; lines++) {
        const size_t length = first_line_length(text, (size_t)(width / LETTER_WIDTH));
        passage_t line = {""};

        SAY(line, "%.*s", (int)length, text);
        if (stream != NULL)
            markup(stream, "<text x=\"%d\" y=\"%d\">%s</text>\n", MARGIN, y + (lines + 1) * LINE,
                   line.text);
        text += length + strspn(text + length, " ");
    }
    return lines;
}

static void draw_grid(FILE *stream, const question_t *question, const answer_t *answer,
                      size_t columns, int left)
{
    const size_t last = question->axis_count - 1;

    for (size_t i = 0; i < answer->asked; i++) {
        const scenario_t *scenario = &answer->scenarios[answer->of[i]];
        const int x = left + (int)(i % columns) * CELL_WIDTH;
        const int y = TOP + (int)(i / columns) * CELL_HEIGHT;

        if (i < columns)
            markup(stream, "<text x=\"%d\" y=\"%d\" font-weight=\"bold\">%s</text>\n",
                   x + MARGIN / 2, TOP - MARGIN / 2,
                   axes_label(question, scenario, last, last + 1).text);
        if (i % columns == 0)
            markup(stream, "<text x=\"%d\" y=\"%d\" font-weight=\"bold\">%s</text>\n", MARGIN,
                   y + LINE + 2, axes_label(question, scenario, 0, last).text);
        if (i % columns == 0 && last > 0 && question->axes[0].id == SETTING_MACHINE)
            markup(stream, "<text x=\"%d\" y=\"%d\">%s</text>\n", MARGIN, y + 2 * LINE + 2,
                   shape_label(scenario).text);
        draw_cell(stream, &answer->recommendations[answer->of[i]], x, y);
    }
}

bool atlas_chart_write(const question_t *question, const answer_t *answer, const char *path,
                       failure_t *failure)
{
    const size_t last = question->axis_count - 1;
    const size_t columns = question->axes[last].values.count;
    const passage_t text = caption(answer);
    size_t letters = 0;
    output_file_t file;

    for (const scenario_t *scenario = answer->scenarios;
         last > 0 && scenario < answer->scenarios + answer->count; scenario++)
        letters = (size_t)fmax(fmax((double)letters, (double)strlen(shape_label(scenario).text)),
                               1.2 * (double)strlen(axes_label(question, scenario, 0, last).text));
    const int left = MARGIN + (int)letters * LETTER_WIDTH;
    const int width = (int)fmax(NARROWEST, left + (int)columns * CELL_WIDTH + MARGIN);
    const int bottom = TOP + (int)(answer->asked / columns) * CELL_HEIGHT;
    const int height = bottom + (draw_caption(NULL, text.text, width, 0) + 1) * LINE;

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
    draw_grid(file.stream, question, answer, columns, left);
    draw_caption(file.stream, text.text, width, bottom);
    markup(file.stream, "</svg>\n");
    return output_file_commit(&file, failure);
}
