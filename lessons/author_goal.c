/* A goal is a form: the start's options are hidden fields, and the knobs are lists. */
#include "lessons/author.h"

#include <string.h>

#include "render/page/markup.h"

static spelling_t value_in(const author_t *author, const block_t *block, setting_id_t id)
{
    return cell_for_programs(cell_setting(&author->attempt.scenarios[block->runs[0]], id));
}

static void write_knob(const author_t *author, const block_t *block, const variation_t *knob)
{
    const char *name = setting(knob->id)->name;
    const spelling_t start = value_in(author, block, knob->id);
    bool has_start = false;

    markup(author->stream, "<label><code>%s</code> <select name=\"%s\" data-solution=\"%s\">", name,
           name, value_in(author, block + 1, knob->id).text);
    for (size_t i = 0; i < knob->values.count; i++) {
        const spelling_t value = cell_for_programs(cell_assignment(&knob->values.assignments[i]));
        const bool is_start = strcmp(value.text, start.text) == 0;

        markup(author->stream, "<option%s>%s</option>", is_start ? " selected" : "", value.text);
        has_start |= is_start;
    }
    if (!has_start)
        markup(author->stream, "<option selected>%s</option>", start.text);
    markup(author->stream, "</select></label>\n");
}

bool author_goal(author_t *author, const block_t *block)
{
    const goal_t *goal = &author->attempt.lesson->goal;
    figures_t figures = attempt_figures(&author->attempt);
    run_options_t options;
    double bound = 0;

    markup(author->stream, "<div class=\"card goal\">\n<h%d>Your turn</h%d>\n", author->level + 1,
           author->level + 1);
    if (!author_statement(author, block) ||
        !figures_value(&figures, goal->bound, &bound, author->failure))
        return false;
    markup(
        author->stream, "<form data-column=\"%s\" data-%s=\"%s\" data-start=\"%s\">\n",
        metric_name(goal->metric), goal->is_ceiling ? "below" : "above",
        cell_for_programs(cell_number(bound)).text,
        cell_for_programs(cell_number(author->attempt.results[block->runs[0]].metric[goal->metric]))
            .text);
    attempt_options(&author->attempt, block->runs[0], &options);
    for (size_t i = 0; i < options.count; i++)
        markup(author->stream, "<input type=\"hidden\" name=\"%s\" value=\"%s\">",
               options.items[i].name, options.items[i].value.text);
    markup(author->stream, "\n<div class=\"knobs\">\n");
    for (int i = 0; i < goal->knob_count; i++)
        write_knob(author, block, &goal->knobs[i]);
    markup(author->stream, "</div>\n</form>\n<details><summary>A solution</summary>\n");

    const bool written = author_statement(author, block + 1);
    markup(author->stream, "</details>\n</div>\n");
    return written;
}
