/*
 * A goal is a form: the start's options are hidden fields, and the knobs are lists.
 * Each field has the words that give it on the command line, so that the page can show the command.
 */
#include "lessons/html.h"

#include <stdlib.h>
#include <string.h>

#include "render/page/command_line.h"
#include "render/page/markup.h"

static spelling_t value_in(const lesson_writer_t *writer, const block_t *block, setting_id_t id)
{
    return cell_for_programs(cell_setting(&writer->attempt.scenarios[block->runs[0]], id));
}

static bool write_words(const lesson_writer_t *writer, const char *name, const char *value)
{
    char *words = command_words((const char *[]){dashed(name).text, value}, 2);

    if (words == NULL)
        return fail_no_memory(writer->failure);
    markup(writer->stream, " data-words=\"%s\"", words);
    free(words);
    return true;
}

static bool write_choice(const lesson_writer_t *writer, const char *name, const char *value,
                         bool selected)
{
    markup(writer->stream, "<option%s", selected ? " selected" : "");

    const bool written = write_words(writer, name, value);
    markup(writer->stream, ">%s</option>", value);
    return written;
}

static bool write_knob(const lesson_writer_t *writer, const block_t *block, const variation_t *knob)
{
    const char *name = setting(knob->id)->name;
    const spelling_t start = value_in(writer, block, knob->id);
    bool has_start = false;
    bool written = true;

    markup(writer->stream, "<label><code>%s</code> <select name=\"%s\" data-solution=\"%s\">", name,
           name, value_in(writer, block + 1, knob->id).text);
    for (size_t i = 0; written && i < knob->values.count; i++) {
        const spelling_t value = cell_for_programs(cell_assignment(&knob->values.assignments[i]));
        const bool is_start = strcmp(value.text, start.text) == 0;

        written = write_choice(writer, name, value.text, is_start);
        has_start |= is_start;
    }
    written = written && (has_start || write_choice(writer, name, start.text, true));
    markup(writer->stream, "</select></label>\n");
    return written;
}

static bool write_field(const lesson_writer_t *writer, const char *name, const char *value)
{
    markup(writer->stream, "<input type=\"hidden\" name=\"%s\" value=\"%s\"", name, value);

    const bool written = write_words(writer, name, value);
    markup(writer->stream, ">");
    return written;
}

bool write_goal_html(lesson_writer_t *writer, const block_t *block)
{
    const lesson_goal_t *goal = &writer->attempt.lesson->goal;
    figures_t figures = attempt_figures(&writer->attempt);
    run_options_t options;
    double bound = 0;

    markup(writer->stream, "<div class=\"card goal\">\n<h%d>Your turn</h%d>\n", writer->level + 1,
           writer->level + 1);
    if (!write_statement_html(writer, block) ||
        !figures_value(&figures, goal->bound, &bound, writer->failure))
        return false;
    markup(
        writer->stream, "<form data-column=\"%s\" data-%s=\"%s\" data-start=\"%s\">\n",
        metric_name(goal->metric), goal->is_ceiling ? "below" : "above",
        cell_for_programs(cell_number(bound)).text,
        cell_for_programs(cell_number(writer->attempt.results[block->runs[0]].metric[goal->metric]))
            .text);
    attempt_options(&writer->attempt, block->runs[0], &options);
    for (size_t i = 0; i < options.count; i++)
        if (!write_field(writer, options.items[i].name, options.items[i].value.text))
            return false;
    markup(writer->stream, "\n<div class=\"knobs\">\n");
    for (int i = 0; i < goal->knob_count; i++)
        if (!write_knob(writer, block, &goal->knobs[i]))
            return false;
    markup(writer->stream, "</div>\n</form>\n<details><summary>A solution</summary>\n");

    const bool written = write_statement_html(writer, block + 1);
    markup(writer->stream, "</details>\n</div>\n");
    return written;
}
