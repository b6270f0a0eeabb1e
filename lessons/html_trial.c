/*
 * A trial is a form in which a student changes settings, for a goal or for an exercise. The options
 * of the run that it starts from are hidden fields, and the settings to change are lists. Each has
 * the words that give it on the command line, so that a page without the simulator can show the
 * command. In a site, web/page/trial.js simulates each try, and adds it to the form's charts.
 */
#include "lessons/html.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "render/page/command_line.h"
#include "render/page/markup.h"

static spelling_t value_in(const lesson_writer_t *writer, int run, setting_id_t id)
{
    return cell_for_people(cell_setting(&writer->attempt.scenarios[run], id));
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

/* A try is replayed in the way of the lesson's own timeline, if it has one. */
static void write_window(const lesson_writer_t *writer)
{
    const lesson_t *lesson = writer->attempt.lesson;

    for (const block_t *block = lesson->blocks; block < lesson->blocks + lesson->block_count;
         block++) {
        if (block->kind != BLOCK_TIMELINE)
            continue;
        if (block->window.length > 0)
            markup(writer->stream, " data-length=\"%.0fns\"",
                   (double)block->window.length / (double)PICOS_PER_NS);
        if (block->window.triggered)
            markup(writer->stream, " data-trigger=\"%s\"",
                   timeline_kind_trigger(block->window.trigger));
        return;
    }
}

/* Leaves the form's knobs open. */
static bool begin_form(const lesson_writer_t *writer, const char *name, int start)
{
    run_options_t options;

    markup(writer->stream, "<form class=\"trial\" data-name=\"%s\"", name);
    write_window(writer);
    markup(writer->stream, ">\n");
    attempt_options(&writer->attempt, start, &options);
    for (size_t i = 0; i < options.count; i++) {
        markup(writer->stream, "<input type=\"hidden\" name=\"%s\" value=\"%s\"",
               options.items[i].name, options.items[i].value.text);
        if (!write_words(writer, options.items[i].name, options.items[i].value.text))
            return false;
        markup(writer->stream, ">");
    }
    markup(writer->stream, "\n<div class=\"knobs\">\n");
    return true;
}

static void begin_knob(const lesson_writer_t *writer, const char *name)
{
    markup(writer->stream, "<div><code>%s</code> <select name=\"%s\" aria-label=\"%s\">", name,
           name, name);
}

/* `flags` is markup. */
static bool write_choice(const lesson_writer_t *writer, const char *name, const char *value,
                         bool is_start, const char *flags)
{
    fprintf(writer->stream, "<option%s%s", is_start ? " selected" : "", flags);

    const bool written = write_words(writer, name, value);
    markup(writer->stream, ">%s</option>", value);
    return written;
}

static bool write_goal_knob(const lesson_writer_t *writer, const block_t *goal,
                            const variation_t *knob)
{
    const char *name = setting(knob->id)->name;
    const spelling_t start = value_in(writer, goal->runs[0], knob->id);
    const double enough = knob == writer->attempt.lesson->goal.least
                              ? writer->attempt.scenarios[goal[1].runs[0]].value[knob->id]
                              : INFINITY;
    bool has_start = false;
    bool written = true;

    begin_knob(writer, name);
    for (size_t i = 0; written && i < knob->values.count; i++) {
        const assignment_t *choice = &knob->values.assignments[i];
        const spelling_t value = cell_for_people(cell_assignment(choice));
        const bool is_start = strcmp(value.text, start.text) == 0;

        written = write_choice(writer, name, value.text, is_start,
                               choice->value > enough ? " data-too-much" : "");
        has_start |= is_start;
    }
    written = written && (has_start || write_choice(writer, name, start.text, true, ""));
    markup(writer->stream, "</select></div>\n");
    return written;
}

/*
 * A chart starts with the bar of the form's first run, and has that run's figures for the script to
 * draw it again. Without a target, which is then NAN, it stays hidden until there is a try.
 */
static void write_chart(const lesson_writer_t *writer, int start, metric_t metric, double target)
{
    const result_t *result = &writer->attempt.results[start];
    const bar_t bar = bar_of_result((spelling_t){"at the start"}, result, metric);
    FILE *stream = writer->stream;

    markup(stream,
           "<figure data-column=\"%s\"%s data-start=\"%s\" data-low=\"%s\" data-high=\"%s\" "
           "data-cause=\"%s\"",
           metric_name(metric), metric_is_share(metric) ? " data-share" : "",
           cell_for_programs(bar.value).text, cell_for_programs(cell_number(result->tps_low)).text,
           cell_for_programs(cell_number(result->tps_high)).text, cause_phrase(result->bottleneck));
    if (isnan(target))
        markup(stream, " hidden");
    else
        markup(stream, " data-%s=\"%s\"",
               writer->attempt.lesson->goal.is_ceiling ? "below" : "above",
               cell_for_programs(cell_exact(target)).text);
    markup(stream, ">\n<figcaption>%s</figcaption>\n<div class=\"tries\">",
           metric_caption(metric).text);
    bars_draw(stream, &bar, 1, target);
    markup(stream, "</div>\n");
    if (metric != METRIC_TPS)
        write_chart_note(stream, metric);
    markup(stream, "</figure>\n");
}

bool write_goal_trial(lesson_writer_t *writer, const block_t *goal)
{
    const lesson_goal_t *wanted = &writer->attempt.lesson->goal;
    figures_t figures = attempt_figures(&writer->attempt);
    double bound = 0;

    if (!figures_value(&figures, wanted->bound, &bound, writer->failure) ||
        !begin_form(writer, "goal", goal->runs[0]))
        return false;
    for (int i = 0; i < wanted->knob_count; i++)
        if (!write_goal_knob(writer, goal, &wanted->knobs[i]))
            return false;
    markup(writer->stream, "</div>\n");
    write_chart(writer, goal->runs[0], wanted->metric, bound);
    markup(
        writer->stream, "<p class=\"aside\">The dashed line is the target: %s %s.</p>\n</form>\n",
        wanted->is_ceiling ? "under" : "over",
        cell_for_people((metric_is_share(wanted->metric) ? cell_share : cell_number)(bound)).text);
    return true;
}

/* Each value that one of the runs has, once. */
static bool write_exercise_knob(const lesson_writer_t *writer, const int *runs, int count,
                                setting_id_t id)
{
    bool written = true;

    begin_knob(writer, setting(id)->name);
    for (int i = 0; written && i < count; i++) {
        const spelling_t value = value_in(writer, runs[i], id);
        bool is_new = true;

        for (int earlier = 0; earlier < i; earlier++)
            is_new &= strcmp(value_in(writer, runs[earlier], id).text, value.text) != 0;
        written = !is_new || write_choice(writer, setting(id)->name, value.text, i == 0, "");
    }
    markup(writer->stream, "</select></div>\n");
    return written;
}

/*
 * It can reach each run that its answer speaks of, and starts from the first of them. If there is
 * only one, it starts from the lesson's first run, so that there is something to change.
 */
bool write_exercise_trial(lesson_writer_t *writer, const block_t *exercise)
{
    const block_t *answer = exercise + 1;
    const metric_set_t columns = answer->shows != 0 ? answer->shows : 1U << METRIC_TPS;
    const run_set_t reached = answer->needs | (__builtin_popcount(answer->needs) == 1 ? 1U : 0);
    int runs[MOST_RUNS] = {0};
    int count = 0;
    word_t name = {""};

    if (reached == 0)
        return true;
    for (int run = 0; run < MOST_RUNS; run++)
        if (reached >> run & 1U)
            runs[count++] = run;

    const setting_list_t knobs = attempt_differences(&writer->attempt, runs, count);
    append_text(name.text, sizeof name.text, "exercise %d", writer->exercises);
    if (!attempt_simulate(&writer->attempt, 1U << runs[0], writer->failure) ||
        !begin_form(writer, name.text, runs[0]))
        return false;
    for (size_t i = 0; i < knobs.count; i++)
        if (!write_exercise_knob(writer, runs, count, knobs.ids[i]))
            return false;
    markup(writer->stream, "</div>\n");
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        if (columns >> metric & 1U)
            write_chart(writer, runs[0], metric, NAN);
    markup(writer->stream, "</form>\n");
    return true;
}
